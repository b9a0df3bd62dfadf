format: 1
title: The order of the image list breaks no tie
rules: [R2, S3]
images: [{id: 2}, {id: 1}]
objects:
  - {box: [0, 0, 10, 10]}
  - {box: [0, 0, 10, 10], image: 2}
detections:
  - {box: [0, 0, 10, 10], score: 0.5}
  - {box: [200, 0, 210, 10], score: 0.5, image: 2}
derivation: |
  Image 1 has the lower id and its detection is listed first: TP, FP, with two objects.
  The envelope is 1 up to recall 1/2, and 0 beyond. All-point: 1/2. 11-point: 6/11. 101-point: 51/101.
  Following the image list would halve AP.
  It has image 2 first: FP, TP gives (51 * 1/2) / 101 = 51/202.
expect:
  coco: {AP: 51/101}
  voc2007: {AP: 6/11}
  voc2010: {AP: 1/2}
  coco score_tie=image-list: {AP: 51/202}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 16fc1b969cd5
  voc2010: VOC devkit 2012 in Octave 7.3, input 16fc1b969cd5
