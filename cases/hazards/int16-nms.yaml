format: 1
title: NMS in int16 arrays keeps what it does in doubles
rules: [H4]
task: nms
dtype: int16
detections:
  - {box: [0, 0, 300, 300], score: 0.9}
  - {box: [0, 0, 300, 216], score: 0.8}
derivation: |
  The overlap is 0.72, so the second box goes. In int16 the intersection wraps to a negative number, and both
  stay.
expect:
  coco: {kept: [0]}
  voc2007: {kept: [0]}
  voc2010: {kept: [0]}
