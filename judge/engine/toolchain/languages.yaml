# The languages that judge knows. A workspace's languages.yaml can change any key of these rows, or add
# rows. docs/languages.md and docs/developers/engine.md explain the keys.
format: 1
languages:
  # Plain char is unsigned on arm64, where `char c; while ((c = getchar()) != EOF)` would never end. Checked builds
  # are -no-pie because older AddressSanitizers crash at random addresses, which a container cannot turn off.
  # Ubuntu's GCC hardens programs unless told not to, and GCC 15 checks containers at -O0. Either would change verdicts.
  c:
    name: C
    extensions: [.c]
    tools: [gcc]
    install: sudo apt install gcc, or on Fedora sudo dnf install gcc glibc-static libasan libubsan
    standard: gnu11
    # GCC 14 made errors of these, but old textbooks rely on them.
    flags: -O2 -DONLINE_JUDGE -Wno-error=implicit-function-declaration -Wno-error=implicit-int
      -Wno-error=int-conversion -Wno-error=incompatible-pointer-types
    # Earlier versions refuse these two names.
    optional_flags: -Wno-error=return-mismatch -Wno-error=declaration-missing-parameter-type
    probe: -x c -E /dev/null
    object_flags: -c
    compile: "{tool} -std={standard} -fsigned-char -U_FORTIFY_SOURCE -fno-stack-protector -fno-stack-clash-protection
      {flags} {shortcuts} -I{folder} -isystem {folder}.support -pipe -fmax-errors=20 -x c {sources} -static -s -o main -lm"
    compile_checked: "{tool} -std={standard} -fsigned-char {flags} {shortcuts} -O0 -g1 -no-pie
      -fsanitize=address,undefined -fno-sanitize-recover=all
      -U_FORTIFY_SOURCE -Wformat -Wuninitialized -Wparentheses -Wempty-body -I{folder} -isystem {folder}.support
      -x c {sources} -o main -lm"
    support:
      # C11 dropped the declaration of gets, without which its result would be cut to an int.
      stdio.h: |
        #include_next <stdio.h>
        char *gets(char *);
    linker: [gold, bfd]
    prelink: "{tool} -std={standard} -U_FORTIFY_SOURCE {flags} -w -fno-lto -r -static {sources} -o main
      -Wl,--discard-all,--undefined=__libc_start_main,--start-group,-lgcc,-lgcc_eh,-lc,--end-group"
    runtimes:
      # The start-up files define the two weak names. Without these, the library's rival definitions would be taken in.
      - &stdio
        mentions: [stdio]
        source: |
          #include <stdio.h>
          __attribute__((weak)) char start_up[8] __asm__("_dl_relocate_static_pie");
          __attribute__((used)) static int use(char *s) { return scanf(s, s) + printf(s, s) + puts(s) + putchar(*s); }
    # Static glibc names _end, which is then out of its reach. It uses it only for GLIBC_TUNABLES, which runs lack.
    large_data_flags: -mcmodel=medium -Wl,--wrap=_end,--defsym=__wrap__end=_edata
    syntax: c
    outline: "{tool} -std={standard} -fsigned-char {flags} -O0 -g1 -w -fno-lto -fno-builtin -U_FORTIFY_SOURCE -D__NO_CTYPE
      -fcallgraph-info -save-temps -I{folder} -isystem {folder}.support -x c -S {sources}"
    # With __NO_INLINE__, glibc's headers leave a call of getline as it is.
    leak_flags: -g1 -w -fno-builtin -fno-optimize-sibling-calls -D__NO_INLINE__
    self_test: |
      #include <stdio.h>
      int main(void) { int a, b; return scanf("%d %d", &a, &b) != 2 || printf("%d\n", a + b) < 0; }

  cpp:
    name: C++
    extensions: [.cpp, .cc, .cxx, .c++]
    tools: [g++]
    install: sudo apt install g++, or on Fedora sudo dnf install gcc-c++ glibc-static libstdc++-static libasan libubsan
    standard: gnu++17
    flags: -O2 -DONLINE_JUDGE
    object_flags: -c
    compile: "{tool} -std={standard} -fsigned-char -U_FORTIFY_SOURCE -fno-stack-protector -fno-stack-clash-protection
      -D_GLIBCXX_NO_ASSERTIONS {flags} {shortcuts} -I{folder} -pipe -fmax-errors=20 -x c++ {sources} -static -s -o main"
    compile_checked: "{tool} -std={standard} -fsigned-char {flags} {shortcuts} -O0 -g1 -no-pie
      -fsanitize=address,undefined -fno-sanitize-recover=all
      -U_FORTIFY_SOURCE -D_GLIBCXX_ASSERTIONS -Wformat -Wuninitialized -Wparentheses -Wempty-body -I{folder}
      -x c++ {sources} -o main"
    precompile: "{tool} -std={standard} -fsigned-char -U_FORTIFY_SOURCE -fno-stack-protector -fno-stack-clash-protection
      -D_GLIBCXX_NO_ASSERTIONS {flags} -x c++-header {sources} -o main"
    precompile_checked: "{tool} -std={standard} -fsigned-char {flags} -O0 -g1
      -fsanitize=address,undefined -fno-sanitize-recover=all -U_FORTIFY_SOURCE -D_GLIBCXX_ASSERTIONS
      -x c++-header {sources} -o main"
    precompiled_headers: [bits/stdc++.h, iostream]
    linker: [gold, mold, bfd]
    prelink: "{tool} -std={standard} -U_FORTIFY_SOURCE {flags} -w -fno-lto -r -static {sources} -o main
      -Wl,--discard-all,--undefined=__libc_start_main,--start-group {linked} -Wl,-lstdc++,-lgcc,-lgcc_eh,-lc,--end-group"
    runtimes:
      - mentions: [gtest/gtest.h]
        source: |
          __attribute__((weak)) char start_up[8] __asm__("_dl_relocate_static_pie");
          __attribute__((weak)) char handle[8] __asm__("__dso_handle");
          namespace testing { void InitGoogleTest(); }
          __attribute__((used)) static void use() { testing::InitGoogleTest(); }
      - mentions: [iostream, bits/stdc++.h]
        source: |
          #include <iostream>
          __attribute__((weak)) char start_up[8] __asm__("_dl_relocate_static_pie");
          __attribute__((weak)) char handle[8] __asm__("__dso_handle");
      - *stdio
    large_data_flags: -mcmodel=medium -Wl,--wrap=_end,--defsym=__wrap__end=_edata
    syntax: cpp
    # A function that is always inlined, as std::fill is since GCC 14, would leave no call to be seen.
    outline: "{tool} -std={standard} -fsigned-char {flags} -O0 -g1 -w -fno-lto -fno-builtin -U_FORTIFY_SOURCE
      -D__always_inline__=__unused__ -fcallgraph-info -save-temps -I{folder} -x c++ -S {sources}"
    leak_flags: -g1 -w -fno-builtin -fno-optimize-sibling-calls -fno-allocation-dce -D__NO_INLINE__
    self_test: |
      #include <cstdio>
      #include <new>
      int main() { int* n = new int[2]; return std::scanf("%d %d", n, n + 1) != 2 || std::printf("%d\n", n[0] + n[1]) < 0; }
  cpp11: {like: cpp, name: C++11, standard: gnu++11}
  cpp14: {like: cpp, name: C++14, standard: gnu++14}
  cpp17: {like: cpp, name: C++17, standard: gnu++17}
  cpp20: {like: cpp, name: C++20, standard: gnu++20}
  cpp23: {like: cpp, name: C++23, standard: gnu++2b, install: install g++ 11 or later}
  cpp-clang:
    like: cpp
    name: C++ (Clang)
    tools: [clang++, clang++-19]
    install: sudo apt install clang
    compile: "{tool} -std={standard} -fsigned-char -U_FORTIFY_SOURCE -fno-stack-protector -D_GLIBCXX_NO_ASSERTIONS
      {flags} {shortcuts} -I{folder} -x c++ {sources} -static -s -o main"
    precompiled_headers: []
    outline: []
    leak_flags: -g1 -gdwarf-4 -w -fno-builtin -fno-optimize-sibling-calls

  python3:
    name: Python 3
    extensions: [.py]
    needs_utf8: true
    tools: [python3]
    install: sudo apt install python3
    locate: [-I, -S, -c, "import sys; print(getattr(sys, '_base_executable', sys.executable))"]
    compile:
      - "{tool}"
      - -I
      - -S
      - -c
      - |
        import sys
        sys.tracebacklimit = 0
        for name in sys.argv[1:]:
            compile(open(name, 'rb').read(), name, 'exec')
      - "{sources}"
    screen:
      - "{tool}"
      - -I
      - -S
      - -c
      - |
        import sys, warnings
        warnings.simplefilter('error')
        for name in sys.argv[1:]:
            try:
                compile(open(name, 'rb').read(), name, 'exec')
            except Exception:
                continue
            print(name)
      - "{sources}"
    compile_bytecode: ["{tool}", -I, -S, -c, "import py_compile, sys; py_compile.compile(sys.argv[1], 'main', doraise=True)",
                       "{main}"]
    libraries:
      - -c
      - |
        import sys
        print(":".join(path for path in sys.path
                       if path.endswith("-packages") and not path.startswith(sys.base_prefix + "/lib/")))
    products: []
    run: "{tool} -s -B {flags} {main}"
    run_forked: true
    # NumPy would otherwise start a thread for each core.
    environment: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, "PYTHONPATH={libraries}", OMP_NUM_THREADS=1,
                  OPENBLAS_NUM_THREADS=1]
    syntax: python
    outline: "{tool} -I -S {folder}.outline.py {sources}"
    collects_garbage: true
    encoding_declaration: 'coding[:=][ \t]*[-\w.]+'
    uncaught_error: "Traceback (most recent call last):"
    missing_library: "ModuleNotFoundError: No module named '"
    memory_allowance: 16MiB
    self_test: print(sum(map(int, input().split())))
  pypy3:
    like: python3
    name: PyPy 3
    tools: [pypy3]
    install: sudo apt install pypy3
    run_forked: false
    reads: ["{home}/lib_pypy", "{home}/lib-python"]
    # PyPy would otherwise size its young generation by the processor's cache.
    environment: [PYTHONUTF8=1, PYTHONHASHSEED=0, PYTHONINTMAXSTRDIGITS=0, "PYTHONPATH={libraries}", PYPY_GC_NURSERY=4M]
    memory_allowance: 96MiB

  java:
    name: Java
    extensions: [.java]
    needs_utf8: true
    tools: [javac]
    install: sudo apt install default-jdk-headless
    version: [-version]
    reads: ["{home}/conf", "{home}/release", /etc/java*, /usr/share/java]
    entry: java-class
    compile: "{tool} -J-Xmx1g -J-Xss64m -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData
      -J-XX:ActiveProcessorCount=1 -encoding UTF-8 -proc:none -Xmaxerrs 20 {flags} -d . {sources}"
    compile_warm: "{home}/bin/java -Xmx1g -Xss64m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData
      -XX:ActiveProcessorCount=1 -Xlog:disable -Denv.class.path=. -cp {folder} judge_compiler.CompilerServer"
    products: [.class]
    syntax: java
    outline: "{home}/bin/javap -J-XX:+UseSerialGC -J-XX:TieredStopAtLevel=1 -J-XX:-UsePerfData -J-XX:ActiveProcessorCount=1
      -J-Xmx512m -private -verbose {sources}"
    collects_garbage: true
    run: "{home}/bin/java -Xms{heap_mib}m -Xmx{heap_mib}m -Xmn24m -Xss{stack_mib}m -XX:+UseSerialGC
      -XX:ActiveProcessorCount=1 -XX:-UsePerfData -XX:+ExitOnOutOfMemoryError -XX:+DisplayVMOutputToStderr
      -Xlog:disable -Dfile.encoding=UTF-8 -DONLINE_JUDGE=true -cp {folder} {main}"
    # The library's classes that a typical program loads, ready to be mapped.
    run_archive:
      command:
        - /bin/sh
        - -c
        - '"$0/javac" -d . "$1" && "$0/java" -XX:+UseSerialGC -XX:DumpLoadedClassList=list Typical && rm *.class &&
          "$0/java" -XX:+UseSerialGC -Xmx256m -Xshare:dump -XX:SharedClassListFile=list -XX:SharedArchiveFile=archive'
        - "{home}/bin"
        - "{main}"
      flags: -XX:SharedArchiveFile={archive}
      source: |
        import java.io.*;
        import java.math.*;
        import java.util.*;
        import java.util.stream.*;
        public class Typical {
          public static void main(String[] arguments) throws IOException {
            Scanner in = new Scanner(new ByteArrayInputStream("1 2 3.5 a\nb\n".getBytes()));
            int i = in.nextInt(); long l = in.nextLong(); double d = in.nextDouble(); String s = in.next();
            in.nextLine(); in.hasNextInt(); new Scanner(System.in).hasNext();
            System.out.printf("%d %5.2f %s%n", i, d, s);
            System.out.println(s + i); System.out.println(i + " " + i); System.out.println(s + s + l + d + 'c');
            List<Integer> list = new ArrayList<>(List.of(2, 1));
            list.sort((a, b) -> a - b); list.sort(Comparator.comparingInt(a -> a)); Collections.sort(list);
            int[] numbers = Arrays.stream("2 1".split("\\s+")).mapToInt(Integer::parseInt).toArray();
            Arrays.sort(numbers);
            new TreeMap<>(new HashMap<>(Map.of(1, 2))).forEach((a, b) -> list.add(a));
            new PriorityQueue<>(new TreeSet<>(new LinkedList<>(new ArrayDeque<>(list)))).poll();
            new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in))).nextToken();
            PrintWriter out = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
            out.println(new StringTokenizer(s).nextToken() + new BigDecimal(BigInteger.TEN).setScale(2) + new Random().nextInt()
                        + list.stream().map(String::valueOf).collect(Collectors.joining()));
          }
        }
    out_of_memory: {text: "Terminating due to java.lang.OutOfMemoryError", exit_code: 3}
    uncaught_error: Exception in thread
    time_factor: 2
    memory_allowance: 96MiB
    self_test: |
      public class Sum {
        public static void main(String[] arguments) {
          java.util.Scanner in = new java.util.Scanner(System.in);
          System.out.println(in.nextInt() + in.nextInt());
        }
      }

  pascal:
    name: Pascal
    extensions: [.pas, .pp]
    tools: [fpc]
    install: sudo apt install fp-compiler
    version: [-iV]
    reads: [/etc/fpc*.cfg]
    flags: -O2 -dONLINE_JUDGE
    compile: "{tool} {flags} -l- -v0 -vew -Se20 -XS -Xs -Fu{folder} -FE. -omain {main}"
    self_test: "var a, b: longint; begin readln(a, b); writeln(a + b) end."

  rust:
    name: Rust
    extensions: [.rs]
    needs_utf8: true
    tools: [rustc]
    install: sudo apt install rustc
    locate: [--print, sysroot]
    standard: "2021"
    flags: -O
    compile: "{tool} --edition {standard} {flags} --crate-name main -C target-feature=+crt-static
      -C strip=symbols -o main {main}"
    self_test: |
      fn main() {
          let mut line = String::new();
          std::io::stdin().read_line(&mut line).unwrap();
          println!("{}", line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum::<i32>());
      }

  go:
    name: Go
    extensions: [.go]
    needs_utf8: true
    tools: [go]
    install: sudo apt install golang-go
    locate: [env, GOROOT]
    version: [version]
    reads: ["{home}/pkg", "{home}/src", "{home}/VERSION", "{home}/go.env", /usr/share/go-*]
    compile: "{tool} build {flags} -p 1 -ldflags=-s -o main {sources}"
    # Since 1.20, Go comes without a compiled standard library.
    warm_up: |
      package main
      import (_ "bufio"; _ "bytes"; _ "container/heap"; _ "container/list"; _ "fmt"; _ "io"; _ "math"; _ "math/big"
              _ "math/bits"; _ "math/rand"; _ "os"; _ "sort"; _ "strconv"; _ "strings")
      func main() {}
    environment: [GOMAXPROCS=1, CGO_ENABLED=0, GO111MODULE=off, GOTOOLCHAIN=local, "GOROOT={home}",
                  "GOMEMLIMIT={heap_mib}MiB"]
    uncaught_error: "panic: "
    collects_garbage: true
    memory_allowance: 16MiB
    self_test: |
      package main
      import "fmt"
      func main() { var a, b int; fmt.Scan(&a, &b); fmt.Println(a + b) }

  javascript:
    name: JavaScript
    extensions: [.js]
    tools: [node, nodejs]
    install: sudo apt install nodejs
    locate: [-p, process.execPath]
    reads: [/usr/share/nodejs]
    compile: "{tool} --check {main}"
    products: []
    run: "{tool} --max-old-space-size={heap_mib} --max-semi-space-size=8 --stack-size={stack_kib}
      --v8-pool-size=1 {flags} {main}"
    environment: [OPENSSL_CONF=/dev/null, UV_THREADPOOL_SIZE=1]
    out_of_memory: {text: JavaScript heap out of memory}
    uncaught_error: "\nNode.js v"
    missing_library: "Error: Cannot find module '"
    collects_garbage: true
    time_factor: 2
    memory_allowance: 96MiB
    self_test: |
      const [a, b] = require("fs").readFileSync("/dev/stdin", "utf8").split(" ").map(Number);
      console.log(a + b);
