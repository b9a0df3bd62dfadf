format: 1
title: Nothing is added to the union, however small it is
rules: [B2, O1, S1, H9]
objects:
  - {box: [0, 0, 0.00048828125, 0.00048828125]}
  - {box: [0.25, 0, 0.25006103515625, 0.00006103515625]}
  - {box: [0.5, 0, 0.5000152587890625, 0.0000152587890625]}
detections:
  - {box: [0, 0, 0.00048828125, 0.00048828125], score: 0.9}
  - {box: [0.25, 0, 0.25006103515625, 0.00006103515625], score: 0.8}
  - {box: [0.5, 0, 0.5000152587890625, 0.0000152587890625], score: 0.7}
derivation: |
  The squares have sides 2^-11, 2^-14 and 2^-16, so areas of about 2e-7, 4e-9 and 2e-10. Each detection equals
  its object, so all three are hits and AP is 1.
  Adding 1e-9 to the union loses the last at 0.5, adding 1e-7 the last two, and adding 1e-6 all three.
expect:
  coco: {outcomes: [TP, TP, TP], AP: 1}
