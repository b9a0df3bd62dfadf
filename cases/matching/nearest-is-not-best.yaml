format: 1
title: The best overlap wins, not the nearest centre
rules: [M3]
objects:
  - {box: [0, 0, 100, 100]}
  - {box: [14, 10, 94, 90]}
detections:
  - {box: [10, 10, 90, 90], score: 0.9}
  - {box: [0, 0, 120, 110], score: 0.8}
derivation: |
  The first detection shares its centre with the first object, at IoU 16/25, but has 76/84 with the second, and
  takes that. The other detection has IoU 25/33 with the first object, so at 0.5 both are hits: AP50 is 1.
  Taking the nearest would leave it only the second object, at 16/33, and AP50 would be 51/101.
  The ranks are then TP, FP.
expect:
  coco: {outcomes: [TP, TP], AP50: 1}
  coco object_choice=nearest: {outcomes: [TP, FP], AP50: 51/101}
