format: 1
title: NMS of no boxes keeps none
rules: [H2]
task: nms
derivation: |
  There is nothing to keep. Taking the maximum of an empty array raises instead.
expect:
  coco: {kept: []}
  voc2007: {kept: []}
  voc2010: {kept: []}
