format: 1
title: Tied overlaps go by the order listed, not by annotation id
rules: [M6, S3]
objects:
  - {box: [0, 0, 40, 10], id: 9}
  - {box: [20, 0, 60, 10], id: 4}
detections:
  - {box: [10, 0, 50, 10], score: 0.9}
  - {box: [0, 0, 40, 10], score: 0.8}
derivation: |
  The first detection has IoU 30/50 with both objects, and takes the last listed. The second then finds the
  first object free, so at 0.5 both are hits and AP50 is 1.
  In order of id the first detection would take the first object. The second has only IoU 20/60 with the other,
  so AP50 would be 51/101.
  Numbered from 0, the first listed object is never found, whatever its id in the file: TP, FP again.
expect:
  coco: {outcomes: [TP, TP], AP50: 1}
  coco object_order=id: {outcomes: [TP, FP], AP50: 51/101}
  coco annotation_ids=from-zero: {outcomes: [TP, FP], AP50: 51/101}
