format: 1
title: A detection inside a crowd is ignored
rules: [C1, O2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [100, 100, 400, 400], crowd: true}
detections:
  - {box: [200, 200, 210, 210], score: 0.9}
  - {box: [0, 0, 10, 10], score: 0.8}
derivation: |
  Under COCO the first detection lies wholly on the crowd and is ignored, so AP is 1. Dropping the crowd, or
  measuring it by IoU, would give 1/2.
  Under VOC the crowd is a second object, which the small box misses: FP, TP.
  The envelope is 1/2 up to recall 1/2, and 0 beyond. All-point: (1/2) / 2 = 1/4. 11-point:
  (6 * 1/2) / 11 = 3/11.
  By IoU, or over the crowd's area, the overlap is 100/90000: FP, TP. Over the smaller area it is still 1.
  The crowd is large and both detections are small. Dropping it from the small range makes APs 1/2, and
  sparing flagged objects leaves APs at 1.
  With their near corners moved onto their far ones, the detections have no area, and overlap not even a
  crowd.
expect:
  coco: {outcomes: [ignored, TP], AP: 1, TP: 1, FP: 0, FN: 0}
  voc2007: {outcomes: [FP, TP], AP: 3/11}
  voc2010: {outcomes: [FP, TP], AP: 1/4}
  coco crowd=dropped: {AP: 1/2}
  coco crowd_overlap=iou: {AP: 1/2}
  coco crowd_overlap=iog: {AP: 1/2}
  coco crowd_overlap=iomin: {AP: 1}
  coco objects_outside=dropped: {APs: 1/2}
  coco objects_outside=dropped-in-sizes: {APs: 1/2}
  coco objects_outside=dropped-but-flagged: {APs: 1}
  coco objects_outside=dropped-but-flagged-in-sizes: {APs: 1}
  coco detection_shift=10,0: {outcomes: [FP, FP], AP: 0}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input bbae725780fa
  voc2010: VOC devkit 2012 in Octave 7.3, input bbae725780fa
