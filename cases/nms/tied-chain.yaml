format: 1
title: A tie is resolved as one order would resolve it
rules: [N5, N1]
task: nms
detections:
  - {box: [0, 0, 100, 10], score: 0.5}
  - {box: [25, 0, 125, 10], score: 0.5}
  - {box: [50, 0, 150, 10], score: 0.5}
derivation: |
  Neighbours overlap by 75/125, and the ends by 50/150. As listed, the ends stay. If the middle goes first it
  stays alone. No order keeps just one end.
expect:
  coco: {kept: [0, 2]}
  voc2007: {kept: [0, 2]}
  voc2010: {kept: [0, 2]}
