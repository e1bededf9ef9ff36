# Written by `judge gen`: the SHA-256 of each test's input and answer.
format: 1
seed: 0
tests:
  PlayTest.countsEachMove-0:
    in: ca759dcf07ab058879710a9a0d949266c936f7f0de1c59a65a4d15335655a746
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  PlayTest.countsEachMove-1:
    in: ea1ba610dcdc9d9eff4fe096858a69d3bd4ed65ff382ba87330c9da8196d362b
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  PlayTest.countsEachMove-2:
    in: 1044c65b963cc5783c92f4ae33e20a45bea1285d01e61f0b22a9c30cd62bd7d5
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  PlayTest.keepsGamesApart:
    in: 2ad8616fc71dcda3886b05e0eb6c9acfacdd50b11e769850a797a7a18cbc87fe
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  PlayTest.startsEmpty:
    in: bfe45090c02752bcfd9e178bf3107c7f82003ec0d40ce9f3fc710410e0d33a00
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  UndoTest.goesOnAfterIt:
    in: 84a2e174fb0e26817271d6827258abec93a410f99adbe827989700b848a9158a
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  UndoTest.needsAMove:
    in: bd9753847e8f5c3ea65a0a2b218a555e2235a2d48fe83aaabe8a878d0b6d4cc3
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
  UndoTest.takesBackTheLastMove:
    in: b35e950153a872482e1c72f9f4dfed0d989e97a062f1220be1e7adf28b9952b8
    ans: e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
