format: 1
title: A mask may be one pixel wide, and end in the image's last pixel
rules: [I1]
images:
  - {id: 1, size: [4, 5]}
objects:
  - {mask: ["#", "#", "#"], at: [3, 2]}
detections:
  - {mask: ["#", "#"], at: [3, 3], score: 0.9}
derivation: |
  They share 2 of 3 pixels, which reaches the four thresholds up to 0.65: AP 2/5. Taking a width as the last
  column less the first would leave them no area, and give 0.
expect:
  coco-segm: {AP: 2/5}
