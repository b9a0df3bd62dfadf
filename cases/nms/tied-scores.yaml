format: 1
title: Of two tied boxes exactly one stays
rules: [N5]
task: nms
detections:
  - {box: [0, 0, 100, 10], score: 0.5}
  - {box: [0, 0, 72, 10], score: 0.5}
derivation: |
  They overlap by 0.72, so whichever goes first suppresses the other; as listed, that is the first. Letting
  only a higher score suppress would keep both.
expect:
  coco: {kept: [0]}
  voc2007: {kept: [0]}
  voc2010: {kept: [0]}
