format: 1
title: The second pass goes by overlap, and can find more than the first
rules: [U3]
objects:
  - {class: Car, box: [0, 100, 100, 150], kitti: {cuboid: [1.5, 2, 4, 2, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], kitti: {cuboid: [1.5, 2, 4, 10, 1.5, 20, 0]}}
  - {class: Car, box: [220, 100, 320, 150], kitti: {cuboid: [1.5, 2, 4, 10.8, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], kitti: {cuboid: [1.5, 2, 4, 34, 1.5, 20, 0]}}
detections:
  - {class: Car, box: [0, 100, 100, 150], score: 0.9, kitti: {cuboid: [1.5, 1.98, 3.98, 2, 1.5, 20, 0]}}
  - {class: Car, box: [210, 100, 310, 150], score: 0.8, kitti: {cuboid: [1.5, 1.98, 3.98, 10.4, 1.5, 20, 0]}}
  - {class: Car, box: [200, 100, 300, 150], score: 0.75, kitti: {cuboid: [1.5, 1.98, 3.98, 10, 1.5, 20, 0]}}
  - {class: Car, box: [800, 100, 900, 150], score: 0.7, kitti: {cuboid: [1.5, 1.98, 3.98, 34, 1.5, 20, 0]}}
derivation: |
  The detection at 0.8 overlaps both middle Cars by 0.82, and that at 0.75 only the first by enough. The first
  pass gives the first Car 0.8, and the second nothing. At 0.7 the second pass gives each Car one: slot 2 is
  4/4, and R40 2/40. By score, slot 2 would be 3/4.
expect:
  kitti: {2d_moderate: 1/20, bev_moderate: 1/20, 3d_moderate: 1/20}
  kitti second_pass=score: {3d_moderate: 7/160}
confirmed: {kitti: "KITTI devkit 4ac9f78, input 26eff503c555"}
