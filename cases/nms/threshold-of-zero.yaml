format: 1
title: At a threshold of 0 any overlap suppresses, and none does not
rules: [N2, B5]
task: nms
iou_threshold: 0
detections:
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [9, 9, 19, 19], score: 0.8}
  - {box: [20, 20, 30, 30], score: 0.7}
  - {box: [10, 0, 20, 8], score: 0.6}
derivation: |
  The second box shares 1/199 with the first and goes. The third is apart, and the last only touches the
  first; with inclusive pixels that is an overlap, and it goes.
  Suppressing at equality would keep only the first. Both answers hold for overlap over one box's area too,
  since it is 0 for the same pairs.
expect:
  coco: {kept: [0, 2, 3]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
  coco nms_compare=inclusive: {kept: [0]}
  coco overlap=ioa: {kept: [0, 2, 3]}
  coco overlap=ioa nms_compare=inclusive: {kept: [0]}
