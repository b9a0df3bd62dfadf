format: 1
title: Sorting does not part a box from its area
rules: [N4, O1]
task: nms
detections:
  - {box: [100, 100, 200, 200], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.9}
  - {box: [1, 0, 11, 10], score: 0.8}
derivation: |
  The second box suppresses the third, by 9/11. With areas looked up by rank, the large one enters that union
  and all three stay.
expect:
  coco: {kept: [0, 1]}
  voc2007: {kept: [0, 1]}
  voc2010: {kept: [0, 1]}
