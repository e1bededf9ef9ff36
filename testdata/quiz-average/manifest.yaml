# Written by `judge gen`: the SHA-256 of each test's input and answer.
format: 1
seed: 0
tests:
  one:
    in: 5d90ef7fc0d040fd56a1e48697cfa99e0dfaf4fd803aefefc3b5053ec1d36aea
    ans: 139fd1901b5a2bbfc9274e0c91630d6e62bf74e70330fdc23a060b02261bdc13
  sample/1:
    in: 21dc546f9bdd999d0aa04a4ca0849c0f37bbc2bc7e9a6b8b0d9a8aa9fca14895
    ans: a95b4bf3ff52143b63b37cbdc5f78a12557ce53a2635f81795a60d6277dad9df
  sample/2:
    in: 0a06b6ef7a6481f9c248314b7bf9f3ac7de408e9e7b97aac341d2a34a3c4323c
    ans: d55ff6de1e7e65407bdb3b14a53397de68363b65d6764d6ede521729608bed7b
  thirds:
    in: 06aedb1b599b888e78c961057e125fd9f288ff58756ccbab9f1b57dcd1496cc1
    ans: b9f30fbe5841ddd5d4c8f6da4cf8cab553fa832ff44ba514557bba65448a0260
  week:
    in: 6b6c967dea9877f0979c2a7d316d81163ddffc1f6f366c6446b38767294bf5ae
    ans: f914c7a8a184a5937ce43ab1aa4b65d6996e2b3040d07183cfd55975b8770c1f
