format: 1
title: Without a box, a detection's size is its pixel count
rules: [I3]
objects:
  - {mask: ["##", "##"]}
detections:
  - {mask: ["#.", ".#"], at: [100, 0], zoom: 20, score: 0.9}
  - {mask: ["##", "##"], score: 0.8}
derivation: |
  The stray has 800 pixels, so it is small and counts there: APs 1/2. Its box, of area 1600, would put it
  outside the range, and give 1.
  That is its size under mask_area=box.
expect:
  coco-segm: {APs: 1/2, AP: 1/2}
  coco-segm mask_area=box: {APs: 1}
