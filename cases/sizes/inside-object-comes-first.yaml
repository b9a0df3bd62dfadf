format: 1
title: An object inside the range beats one outside that overlaps more
rules: [C3, Z3, M7]
objects:
  - {box: [0, 0, 30, 32]}
  - {box: [0, 0, 36, 32]}
detections:
  - {box: [0, 0, 36, 32], score: 0.9}
derivation: |
  The detection equals the medium object, and overlaps the small one by 5/6. In the small range it takes the
  small one, at the seven thresholds up to 0.8: APs is 7/10. In the medium range it takes the other: APm is 1.
  One matching for all ranges would make APs 0.
  So does letting the medium object compete as an equal. If an ignored object comes first, the small one also
  absorbs the detection in the medium range, at seven thresholds: APm is 3/10. Neither is flagged, so putting
  flagged objects first changes nothing.
  By the longer side the sizes are 32^2 and 36^2, by the shorter 30^2 and 32^2, and by height 32^2 twice. 32^2
  is both small and medium, and a range that holds both objects has 51/101.
expect:
  coco: {APs: 7/10, APm: 1, ARs: 7/10, AP: 51/101}
  coco flag_priority=sizes-equal: {APs: 0, APm: 1}
  coco flag_priority=first: {APs: 0, APm: 3/10}
  coco flag_priority=flags-first: {APs: 7/10, APm: 1}
  coco size_measure=longer-side: {APs: 7/10, APm: 51/101}
  coco size_measure=shorter-side: {APs: 51/101, APm: 1}
  coco size_measure=height: {APs: 51/101, APm: 51/101}
