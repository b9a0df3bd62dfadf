format: 1
title: "Tied scores keep their order: a miss, then a hit"
rules: [R2]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [200, 0, 210, 10], score: 0.5}
  - {box: [0, 0, 10, 10], score: 0.5}
derivation: |
  As listed the ranks are FP, TP, so AP is 1/2. The reverse order would give 1.
  So does every order that takes the last listed of an image first, or the hits first. Reversing only the
  images changes nothing, since there is one.
expect:
  coco: {AP: 1/2}
  voc2007: {AP: 1/2}
  voc2010: {AP: 1/2}
  coco score_tie=reversed: {AP: 1}
  coco score_tie=input-reversed: {AP: 1}
  coco score_tie=reversed-in-image: {AP: 1}
  coco tied_ranks=hits-first: {AP: 1}
  coco score_tie=images-reversed: {AP: 1/2}
confirmed:
  voc2007: VOC devkit 2007 in Octave 7.3, input f5f244e480fa
  voc2010: VOC devkit 2012 in Octave 7.3, input f5f244e480fa
