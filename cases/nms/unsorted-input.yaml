format: 1
title: The input need not be sorted, and the indices refer to it
rules: [N4, N1]
task: nms
detections:
  - {box: [1, 0, 11, 10], score: 0.8}
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.9}
derivation: |
  The last box is best and suppresses the first, by 9/11. The second is apart.
  Taking the input as sorted gives 0 and 1, and returning places in the sorted list gives 0 and 2.
expect:
  coco: {kept: [1, 2]}
  voc2007: {kept: [1, 2]}
  voc2010: {kept: [1, 2]}
