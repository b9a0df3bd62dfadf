format: 1
title: Annotation ids neither index nor order the objects
rules: [S3, M6]
objects:
  - {box: [20, 0, 120, 10], id: 900}
  - {box: [40, 0, 140, 10], id: 7}
detections:
  - {box: [30, 0, 130, 10], score: 0.9}
  - {box: [0, 0, 100, 10], score: 0.8}
derivation: |
  The first detection overlaps both objects by 90/110. COCO takes the last listed, whatever its id, which
  leaves the other for the second detection, by 80/120. There are two hits at four thresholds and one at three
  more: AP is (4 + 3 * 51/101) / 10 = 557/1010.
  Sorting the objects by id would make AP50 51/101, not 1.
expect:
  coco: {AP: 557/1010, AP50: 1}
