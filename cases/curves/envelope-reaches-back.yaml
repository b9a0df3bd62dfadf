format: 1
title: A later, higher precision raises every earlier one
rules: [P3]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10]}
  - {box: [40, 0, 50, 10]}
  - {box: [60, 0, 70, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.9}
  - {box: [220, 0, 230, 10], score: 0.8}
  - {box: [0, 0, 10, 10], score: 0.7}
  - {box: [20, 0, 30, 10], score: 0.6}
  - {box: [40, 0, 50, 10], score: 0.5}
  - {box: [60, 0, 70, 10], score: 0.4}
derivation: |
  Precision at the hits is 1/3, 2/4, 3/5 and 4/6, and the last raises all the others.
  The envelope is 2/3 at every recall, so AP is 2/3.
  No envelope gives 21/40 by all points. One that looks a single rank ahead, or skips the first rank, also
  falls short.
  With no envelope, COCO reads 0 at recall 0, where the first rank is a miss, and each hit's precision at 25
  points: 25 * 21/10 / 101 = 105/202. If recall must pass each point but 0, the first hit has only 24 points
  and recall 1 reads 0: (105/2 - 1/3) / 101 = 313/606. If it must pass 0 too, the first hit has 25 again.
expect:
  coco: {AP: 2/3}
  voc2007: {AP: 2/3}
  voc2010: {AP: 2/3}
  voc2010 envelope=no: {AP: 21/40}
  coco envelope=no: {AP: 105/202}
  coco strict_recall_points=all-but-zero envelope=no: {AP: 313/606}
  coco strict_recall_points=all envelope=no: {AP: 105/202}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 67bc5fd180fa
  voc2010: VOC devkit 2012 in Octave 7.3, input 67bc5fd180fa
