format: 1
title: The count of shared pixels may pass 255
rules: [I1]
objects:
  - {mask: ["##", "#."], zoom: 16}
detections:
  - {mask: ["#.", "#."], zoom: 16, score: 0.9}
derivation: |
  Each character is 256 pixels. The masks share 512 of 768: IoU 2/3, which reaches the four thresholds up to
  0.65, so AP is 2/5. A count in eight bits, as in a product of two uint8 arrays, would give 0.
expect:
  coco-segm: {AP: 2/5, AP50: 1, AP75: 0}
