format: 1
title: A thin detection across its object is a miss
rules: [Q3]
objects:
  - {rotated: [100, 100, 100, 10, 45]}
detections:
  - {rotated: [100, 100, 100, 10, -45], score: 0.9}
derivation: |
  They share 10 * 10 of 1900. The upright boxes around them are equal, and so are the rectangles without
  their angles.
expect:
  dota: {AP: 0}
  dota rotated_overlap=hulls: {AP: 1}
  dota rotated_overlap=unturned: {AP: 1}
confirmed: {dota: "DOTA_devkit 9938855, input 51baa38f80fa"}
