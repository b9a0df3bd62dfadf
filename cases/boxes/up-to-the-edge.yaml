format: 1
title: A box may end on the edge of its image
rules: [B5]
images: [{id: 1, size: [640, 640]}]
objects:
  - {box: [635, 0, 640, 10]}
detections:
  - {box: [633, 0, 640, 10], score: 0.9}
derivation: |
  The overlap is 5/7, which reaches five thresholds: AP is 1/2.
  With both boxes clipped at x = 639 it is 4/6, which reaches four. With the detection alone it is 4/7: two.
expect:
  coco: {AP: 1/2}
  coco clip=both-last-pixel: {AP: 2/5}
  coco clip=detections-last-pixel: {AP: 1/5}
