format: 1
title: Beside a box, a detection's size is the box's
rules: [I3]
objects:
  - {mask: ["##", "##"]}
detections:
  - {box: [100, 0, 140, 40], mask: ["#.", ".#"], at: [100, 0], zoom: 20, score: 0.9}
  - {box: [0, 0, 2, 2], mask: ["##", "##"], score: 0.8}
derivation: |
  The stray's box has area 1600, so among small objects it is ignored: APs 1. Its 800 pixels would give 1/2.
  Those are its size under detection_area=shape: it is small, and ranks before the hit.
expect:
  coco-segm: {APs: 1, AP: 1/2}
  coco-segm detection_area=shape: {APs: 1/2}
