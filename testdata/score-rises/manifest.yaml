# Written by `judge gen`: the SHA-256 of each test's input and answer.
format: 2
seed: 0
chosen:
  inputs: 6ad40a99c219548d
  programs: ae5a26ea1cca3db5
  cases: ba768b331fd86cec
  avoids_a_fault: false
  tests:
    - {seed: 2812178212566171247, shape: "", edges: true, bounds: {n: [1, 1], score: [0, 1]}}
    - {draws: "1 ( 13 )"}
    - {draws: "2 ( 0 2 )"}
    - {draws: "2 ( 2 2 )"}
    - {seed: 1598041676984150431, shape: "", edges: false, bounds: {n: [1, 2], score: [0, 0]}}
    - {draws: "2 ( 5 1 )"}
    - {draws: "2 ( 7 0 )"}
    - {draws: "1 ( 100 )"}
    - {draws: "4 ( 8 3 3 0 )"}
    - {draws: "4 ( 3 2 1 2 )"}
    - {draws: "4 ( 0 0 4 0 )"}
    - {draws: "4 ( 2 3 2 3 )"}
    - {draws: "3 ( 7 10 99 )"}
    - {draws: "4 ( 7 8 1 7 )"}
    - {draws: "4 ( 3 0 0 2 )"}
    - {draws: "4 ( 1 0 1 1 )"}
    - {seed: 4611478104496531637, shape: "", edges: false, bounds: {n: [1, 4], score: [0, 3]}}
    - {draws: "3 ( 1 100 1 )"}
    - {draws: "3 ( 61 49 30 )"}
    - {draws: "5 ( 7 6 6 6 7 )"}
    - {draws: "5 ( 3 5 7 9 11 )"}
    - {draws: "6 ( 0 0 0 1 1 1 )"}
    - {draws: "6 ( 1 1 0 0 0 0 )"}
    - {draws: "6 ( 1 0 1 0 1 0 )"}
    - {draws: "4 ( 57 50 20 77 )"}
    - {draws: "4 ( 66 45 58 29 )"}
    - {draws: "5 ( 84 88 95 58 84 )"}
    - {draws: "8 ( 56 56 91 23 67 30 24 19 )"}
    - {draws: "13 ( 97 92 91 82 80 80 77 65 60 54 51 49 20 )"}
    - {draws: "13 ( 20 49 51 54 60 65 77 80 80 82 91 92 97 )"}
    - {seed: 5285930069148101537, shape: "", edges: true, bounds: {n: [100, 100], score: [0, 100]}}
    - {seed: 1219438460031051801, shape: "", edges: false, bounds: {n: [100, 100], score: [0, 100]}}
    - {draws: "100 ( 0 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64 65 66 67 68 69 70 71 72 73 74 75 76 77 78 79 80 81 82 83 84 85 86 87 88 89 90 91 92 93 94 95 96 97 98 )"}
    - {draws: "100 ( 14 51 86 54 75 51 74 64 27 75 34 97 84 65 45 3 28 43 69 80 82 59 100 40 9 38 72 26 71 47 87 9 43 46 82 4 43 85 67 2 86 22 12 14 69 23 4 82 0 39 10 80 62 97 22 62 51 27 94 72 26 93 22 83 89 34 94 15 53 23 4 42 7 38 7 44 73 51 43 31 44 83 98 100 66 48 74 60 55 19 63 15 42 34 85 95 59 15 78 79 )"}
    - {seed: 6416556281007540783, shape: sorted, edges: false, bounds: {n: [100, 100], score: [0, 100]}}
    - {seed: 8617765236316633694, shape: reversed, edges: false, bounds: {n: [100, 100], score: [0, 100]}}
    - {seed: 6141669785326867630, shape: few, edges: false, bounds: {n: [100, 100], score: [0, 100]}}
    - {seed: 7584492689155900037, shape: equal, edges: false, bounds: {n: [100, 100], score: [0, 100]}}
    - {seed: 6969003592083797562, shape: "", edges: false, bounds: {n: [100, 100], score: [100, 100]}}
tests:
  chosen-01:
    in: 5d90ef7fc0d040fd56a1e48697cfa99e0dfaf4fd803aefefc3b5053ec1d36aea
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-02:
    in: 5354614e41fd26cead3d7ae78fe970d722ff29b7e65222d274e239939f8ff681
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-03:
    in: 57b1cc0ed9e85d7439b3ee3ba42275c1df7e9eb3134be3f790864f39b6f41132
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-04:
    in: f241e49ae60c2558622ec98e17be9ec1ef3ee199807582711c365240483f6869
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-05:
    in: f5203c8edb3ca3b934b5829bbe502d5e93b5e5f44677a25b2019af33b1de1b26
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-06:
    in: 95ab51f797461c3083e92cd4d8ab89f41e4f90f670557928095bd9c4f94860a3
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-07:
    in: 86016d4adadba15652a8020ce22b6a5dc05743d5f11de0b6da1970c4f35e93a1
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-08:
    in: 89ecad28e25479d2eb946d14e8d4633847426160e819333dbfb8ae7417515d06
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-09:
    in: e8461071d37fae910afb95b619087140a5c49872593ca13133e1845325c13ca9
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-10:
    in: 00fa568894f0392b663e9709a55033d2cacedf48c123909347b1903ec10b8826
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-11:
    in: f9eecd2c128d4b06258f64641379669975b127093e83f1b72f40b2c0107d64db
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-12:
    in: f0334915346071ced7d196c26ced14ce37134b002626d9ed8bf1ed9ec7889a2e
    ans: 53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3
  chosen-13:
    in: 77394b69ada9cb6cb57b03546232f3948da03a7bf4f3f094b7da8619ea5eea63
    ans: 53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3
  chosen-14:
    in: 2e958f3f283cddc2975788569124cb78052fc7407dd92d881ad552774b61ef08
    ans: 53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3
  chosen-15:
    in: 65a7e1fe402ce7e1340249ad508bcaed2eb6b35daa84f6a57090e39af1228fe7
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-16:
    in: 60034722a78fdb7d62dfd81fc714a87a857a9db9321baeec2f2b7de9815848d4
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-17:
    in: dbeef26290d7ab2474ca5c62e79e5b40c9d852704e0dceac963b64d8d3248e72
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-18:
    in: c12e8055b248b76049d6ed73e1ca39791653659dcde0735171e1edf13ea342ab
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-19:
    in: ebcf64e3a1c48f221e20e15149adce02ef598b56152a6dfa208d1ed1c6fef436
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-20:
    in: 4f0302e8d8eb5f0692900509bdc4d283cda7b4775034fa73208006c89dabf2fb
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-21:
    in: 85ecc78804079d8295e92d5fd5d7ae12b39c9936910a24a8c2193d3467963e37
    ans: 7de1555df0c2700329e815b93b32c571c3ea54dc967b89e81ab73b9972b72d1d
  chosen-22:
    in: ce9d6cd44ea39677290e4fe1ce9de34d5d6ba90c0b82b99da5c3abb73db6aa18
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-23:
    in: c2be50a533f97af9d34c4e8bdf1855c791dcbdc9edf4300b8bd2063e85b835d7
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-24:
    in: e07bc00f3b33d800a515648b5ccc33e4ba943d9c533308017aed52d520af315b
    ans: 53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3
  chosen-25:
    in: 8e4ac250e2b2e8f8b55f7cb04a96fab34a0aa96234cc12236fb5fd6b2c528766
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-26:
    in: 488a7d87d0a4c9d1d49f411ab6195a19cc40e624ac8b8934e45062ff707c25a5
    ans: 4355a46b19d348dc2f57c046f8ef63d4538ebb936000f3c9ee954a27460dd865
  chosen-27:
    in: 5fd81107a6bcb0e24aec033b2d7f4dc6ae7941d601a05733c2e5abceec7ee7d0
    ans: 1121cfccd5913f0a63fec40a6ffd44ea64f9dc135c66634ba001d10bcf4302a2
  chosen-28:
    in: a254cee4986d61912ac2477a46a8436f7292a19f50c9436138daf21f48a070e8
    ans: 53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3
  chosen-29:
    in: 537ceb4c2452826730d600ad20316ade68b045e700cb18ce9094164a7a6333d4
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-30:
    in: 5fcdb28f3a2ee5ca606af12b0a35436f216d3d2032004fb0ad68ef574c1b95d3
    ans: 25d4f2a86deb5e2574bb3210b67bb24fcc4afb19f93a7b65a057daa874a9d18e
  chosen-31:
    in: b0de3eec58e69056e9c607f0a8ba2e209f15c016962f5f60783a369378fb692e
    ans: a5331f18877e9e1543361e44b4cb0a1f5f0ed5f8297d850bf1fcc68bd7a3ab5f
  chosen-32:
    in: dd0b520d5c5442d7a05a4de6585c49acfe88f08eb751965b263433a5f4cdc153
    ans: 9e62e6489fcc4bc58be7cb23e74d25cbfcc3732c1f70e8c37f12a756d1db9381
  chosen-33:
    in: 15d13656b9992aba999bc070e5b20af2a41e9e60c77abef75d6f7a971fcb8f12
    ans: 4960a9ce196ee53a9ae6f2b038ebf5bb7949312406eabe79835e766b4a3d0d88
  chosen-34:
    in: ddcf883aee93f10f8ac7f5aa88b00714259e8aef55e1def874ad74666d843336
    ans: 7ea9844ae84eccbf55e8330640865e36c43521e45a1baec24233327aab7e6595
  chosen-35:
    in: 61d72f7b02de4a06860399cb46d7d6ad36eeff448134cdb7abad9edd91eb18cc
    ans: 913f5d1da2feaf4deeccc9e55cbb350a20f12b3f507e87be85dbb77fdd3cb9bc
  chosen-36:
    in: 1493d3d9b3c0eb54504d7a91e57d635686297b60c196633b35eaba42368f07c8
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-37:
    in: 210da54d65f3889bf9c8972bf2c923f2e443f2c1d13b7e2253275f29eda2c928
    ans: 90d7ec0f0acef104d8b6252794295f661a0149634868d02a1ae0c358099638f5
  chosen-38:
    in: 0a623e773652963f4fb5ebe580968fae2f137ae7045f935f68c81fcacaf8cb99
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  chosen-39:
    in: 0e75ac8f3c96464de4a84ae0f160173c5bdc8268995401a1491482a081d8e4d4
    ans: 9a271f2a916b0b6ee6cecb2426f0b3206ef074578be55d9bc94f6f3fe3ab86aa
  sample/1:
    in: d01f7fe62280dacdfdfaf1f52d7d329365aeaa5360d1cd0da61430d01acfbb15
    ans: 53c234e5e8472b6ac51c1ae1cab3fe06fad053beb8ebfd8977b010655bfdd3c3
