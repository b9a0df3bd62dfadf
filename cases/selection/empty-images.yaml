format: 1
title: An image with nothing in it changes nothing
rules: [S4, S3]
images: [{id: 1}, {id: 2}, {id: 3}, {id: 4}]
objects:
  - {box: [0, 0, 10, 10], image: 2}
  - {box: [20, 0, 30, 10], image: 4}
detections:
  - {box: [0, 0, 10, 10], score: 0.9, image: 2}
  - {box: [20, 0, 30, 10], score: 0.8, image: 4}
derivation: |
  Both objects are found, so AP is 1.
  Lists that skip the empty images on one side only pair the wrong images, and a mean over all images gives
  1/2.
expect:
  coco: {AP: 1}
  voc2007: {AP: 1}
  voc2010: {AP: 1}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input 999bd63286ff
  voc2010: VOC devkit 2012 in Octave 7.3, input 999bd63286ff
