format: 1
title: Swapped sides and a quarter turn give the same rectangle
rules: [Q2, Q3]
task: iou
objects:
  - {rotated: [0, 0, 70, 5, 0]}
detections:
  - {rotated: [0, 0, 5, 70, -90]}
derivation: |
  Both reach 35 each way along x, and 2.5 along y: IoU 1. Without the angle they form a cross, and share 25
  of 675.
expect:
  dota: {iou: [[1]]}
  dota rotated_overlap=unturned: {iou: [[1/27]]}
confirmed: {dota: "DOTA_devkit 9938855, input c184e95780fa"}
