format: 1
title: COCO breaks a tie by image id, and VOC as listed
rules: [R2]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [20, 0, 30, 10], image: 2}
detections:
  - {box: [20, 0, 30, 10], score: 0.5, image: 2}
  - {box: [200, 0, 210, 10], score: 0.5}
derivation: |
  COCO puts image 1 first: FP, TP, with two objects.
  The envelope is 1/2 up to recall 1/2, and 0 beyond. 101-point: (51 * 1/2) / 101 = 51/202.
  VOC keeps the order listed: TP, FP.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11.
  The other protocol's order doubles or halves the figure.
  The hit is listed first and is in the last image, so either order gives COCO 51/101. Last listed first, the
  miss leads.
expect:
  coco: {AP: 51/202}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco score_tie=input: {AP: 51/101}
  coco score_tie=reversed: {AP: 51/101}
  coco score_tie=images-reversed: {AP: 51/101}
  coco score_tie=input-reversed: {AP: 51/202}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input b76920a99cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input b76920a99cd5
