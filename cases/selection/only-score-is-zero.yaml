format: 1
title: A class whose only score in an image is 0 is scored there
rules: [S1]
objects:
  - {box: [0, 0, 10, 10]}
detections:
  - {box: [0, 0, 10, 10], score: 0}
derivation: |
  The one detection is a hit, so AP is 1. Testing the scores for truth, in place of their number, would give 0.
  A floor of 0.05 leaves the image without detections. If it is then skipped, nothing is left to average. If
  images are skipped as given, it stays, and its object is missed.
  Dropping what scores 0 or less leaves no hit either, and nor does dropping what scores exactly 0.
expect:
  coco: {AP: 1}
  coco score_floor=0.05 images_without_detections=skipped: {AP: undefined}
  coco score_floor=0.05 images_without_detections=skipped-as-given: {AP: 0}
  coco score_above=0: {AP: 0}
  coco scores=zero-dropped: {AP: 0}
