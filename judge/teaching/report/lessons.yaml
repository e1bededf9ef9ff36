# Why the usual mistakes go wrong. A workspace's lessons.yaml has the same form, and replaces those that it names.
# `python` is an example for Python programs, in place of `example`.
format: 1
lessons:
  unset-variable:
    en: In C and C++, a variable inside a function does not start at 0. It holds whatever was in that memory before, which
      can differ from one computer to the next. Give it a value before you first read it.
    zh: 在 C 和 C++ 中，函数里的变量不会自动从 0 开始。它的值是那块内存里原有的内容，在不同的电脑上可能不同。第一次读取之前，要先给它赋值。
    example: |
      int count;       // ?
      count++;         // still ?
      int total = 0;   // 0
  array-bounds:
    en: An array or list of n items has the places 0 to n - 1. Place n is already past its end. Compare the largest index
      that you use with the size.
    zh: 有 n 个元素的数组或列表，下标是 0 到 n - 1，下标 n 已经越界。请把你用到的最大下标和长度比一比。
    example: |
      int a[3];   // a[0], a[1], a[2]
      a[3] = 7;   // ✗
    python: |
      a = [4, 5, 6]   # a[0], a[1], a[2]
      a[len(a)]       # IndexError
  array-size:
    en: An array gets its size at the line that declares it, and never grows. That size must be known by then, and must
      hold the largest input. A string also needs one more place for its end.
    zh: 数组的大小在声明的那一行就定下了，以后不会变大。这时大小必须已知，而且要放得下最大的输入。字符串还要多留一个位置给结束符。
    example: |
      int n;
      int a[n];          // ✗ n is not known yet
      scanf("%d", &n);
  boundary:
    en: Most mistakes in loops and conditions are at their two ends. Work out by hand the first value, the last value, and
      the case in which both sides are equal.
    zh: 循环和条件的错误大多出在两端。请手算第一个值、最后一个值，以及两边相等的情况。
    example: |
      for (k = 0; k < 3; k++)    // 0, 1, 2
      for (k = 0; k <= 3; k++)   // 0, 1, 2, 3
    python: |
      range(3)      # 0, 1, 2
      range(1, 3)   # 1, 2
  and-or:
    en: '"And" needs every part to hold, and "or" needs only one. Each part must be a whole comparison. Try your condition
      on one value that should pass, and one that should not.'
    zh: “并且”要求每一部分都成立，“或者”只要求其中一个。每一部分都必须是完整的比较。请各用一个应当通过和不应通过的值试一试。
    example: |
      x != 1 || x != 2   // true for every x
      0 < x && x < 9     // between 0 and 9
    python: |
      x == 1 or 2        # true for every x
      x == 1 or x == 2
  assignment-in-condition:
    en: One equals sign stores a value, and two compare. A condition with only one changes the variable, and is true
      whenever the stored value is not 0.
    zh: 一个等号是赋值，两个等号才是比较。条件里只写一个等号会改变变量，而且只要赋的值不是 0，条件就成立。
    example: |
      if (x = 5)    // x becomes 5; always true
      if (x == 5)
  precedence:
    en: Operators are not simply worked out from left to right. Multiplying and dividing come before adding, and those
      come before comparing. Brackets say what you mean.
    zh: 运算并不总是从左到右：先乘除，后加减，再比较。用括号写明你要的顺序。
    example: |
      2 + 4 / 2     // 4
      (2 + 4) / 2   // 3
    python: |
      2 + 4 / 2     # 4.0
      (2 + 4) / 2   # 3.0
  integer-division:
    en: Whole-number division gives a whole number, and throws the fraction away. Storing the result as a real number
      afterwards is too late, so the division itself must be a real one.
    zh: 整数除法的结果还是整数，小数部分会被丢掉。算完再存进实数变量已经晚了，除法本身就要按实数来算。
    example: |
      double a = 7 / 2;     // 3.0
      double b = 7 / 2.0;   // 3.5
    python: |
      7 // 2   # 3
      7 / 2    # 3.5
  overflow:
    en: An int holds numbers only up to about 2 billion. A result beyond that turns into a wrong one, even half-way through
      a calculation. Use a wider type from the first step on.
    zh: int 最大只能存约 21 亿。结果一旦超出就会变成错误的值，计算的中间结果也是如此。要从第一步起就使用更宽的类型。
    example: |
      int n = 100000;
      long long a = n * n;         // ✗ too late
      long long b = 1LL * n * n;   // 10000000000
  number-type:
    en: A variable's type decides what it can keep. A whole-number type drops any fraction, and float keeps only about seven
      digits.
    zh: 变量的类型决定了它能存什么。整数类型会丢掉小数部分，float 只有大约七位有效数字。
    example: |
      int a = 2.9;      // 2
      double b = 2.9;   // 2.9
    python: |
      int(2.9)     # 2
      "2" + "9"    # "29"
  division-by-zero:
    en: Dividing by 0, or taking a remainder by 0, stops the program. Ask which input makes the divisor 0, such as an empty
      list, and deal with that case first.
    zh: 除以 0 或对 0 取余会使程序中止。想一想什么输入会让除数为 0（比如一个数也没有），并先处理这种情况。
    example: if (count != 0) mean = total / count;
    python: |
      if count != 0:
          mean = total / count
  address:
    en: To store what it reads, scanf must be told where the variable is, which & does. printf wants only the value. The name
      of a character array is an address already.
    zh: scanf 要把读到的值存进变量，就必须知道变量在哪里，& 就是取地址。printf 只需要值。字符数组的名字本身就是地址。
    example: |
      scanf("%d", &age);
      printf("%d", age);
  copies:
    en: A function gets a copy of each argument. Changing the copy leaves the caller's variable as it was. Return the new
      value, or pass the variable's address or a reference.
    zh: 函数拿到的是每个参数的副本，修改副本不会影响调用者的变量。可以返回新值，或者传地址、引用。
    example: |
      void grow(int n) { n++; }     // changes only its copy
      void grow(int* n) { ++*n; }
  format:
    en: scanf and printf cannot see the types of their arguments, and believe the format. If the two disagree, the bytes are
      misread and the value is nonsense.
    zh: scanf 和 printf 看不到参数的类型，只相信格式串。两者不一致时，字节会被误读，得到的值毫无意义。
    example: |
      int        %d
      long long  %lld
      float      %f
      double     %lf
  decimals:
    en: How many decimals are printed is up to the format, and not to the value. Print just as many as the statement asks
      for, even if they are zeros.
    zh: 输出几位小数由格式决定，与数值无关。题目要求几位就输出几位，即使都是 0。
    example: printf("%.1f", 3.0);   // 3.0
    python: 'print(f"{3:.1f}")   # 3.0'
  input-layout:
    en: The way that you read must match the way that the input is written. Look at the sample to see which values share a
      line, and what is between them.
    zh: 读入的方式必须和输入的写法一致。请看样例：哪些值在同一行，它们之间用什么隔开。
    example: |
      scanf("%d,%d", &a, &b);   // reads 3,4 but not 3 4
    python: |
      int(input())                       # one number on the line
      a, b = map(int, input().split())   # two
  leftover-newline:
    en: Reading a number stops just before the space or newline after it. That character is still waiting, and the next read
      of a character or a line gets it first.
    zh: 读一个数时，会停在它后面的空格或换行之前。这个字符还留在输入里，下一次读字符或读整行时会先读到它。
    example: |
      scanf("%c", &c);    // may get the newline
      scanf(" %c", &c);   // skips it
  end-of-input:
    en: Input does not say in advance when it will end, unless it starts with a count. Read exactly as many values as there
      are, and stop as soon as a read fails.
    zh: 除非开头给出了个数，否则输入不会事先说明何时结束。有多少个值就读多少个，读取一旦失败就停下。
    example: while (scanf("%d", &x) == 1) { ... }
    python: |
      for line in sys.stdin:
          ...
  string-end:
    en: A C string has no length of its own, and ends at the first zero character. If you fill an array yourself, you must
      put that character after the last one.
    zh: C 的字符串本身不记录长度，遇到第一个 '\0' 才结束。如果是你自己往数组里放字符，就要在最后补上它。
    example: |
      s[0] = 'o'; s[1] = 'k';
      s[2] = '\0';
  exact-output:
    en: A program compares your output with the answer, and cannot guess what you meant. Every word, capital and line break
      counts. Print only what the statement asks for.
    zh: 你的输出是由程序来比较的，它不会猜你的意思。每个单词、大小写和换行都要一致，只输出题目要求的内容。
    example: |
      Yes   ≠   YES
      1 2   ≠   12
  stray-semicolon:
    en: A semicolon by itself is a whole statement that does nothing. Straight after an if, for or while, it becomes the
      body, and the next line always runs once.
    zh: 单独一个分号就是一条什么也不做的语句。紧跟在 if、for 或 while 后面时，它就成了语句体，下一行总是会执行一次。
    example: |
      if (x > 0);    // ends here
        count++;     // always runs
  braces:
    en: The compiler goes by braces, and ignores indentation. Without them, an if or a loop controls only one statement.
      Each opening brace needs a closing one.
    zh: 编译器只看大括号，不看缩进。没有大括号时，if 或循环只管一条语句。每个左大括号都要有对应的右大括号。
    example: |
      if (x > 0)
        a = 1;
        b = 2;   // always runs
  indentation:
    en: In Python, indentation alone says which block a line is in. A line that is level with a loop's body runs on every
      turn, and one that is level with the loop runs once, afterwards.
    zh: 在 Python 中，一行属于哪个代码块完全由缩进决定。与循环体对齐的行每一轮都执行，与循环本身对齐的行只在循环结束后执行一次。
    example: |
      for x in [1, 2]:
          print(x)    # twice
      print("done")   # once
  else:
    en: Separate ifs are all tested, so several of them can run. With else between them, only the first that holds does.
    zh: 几个独立的 if 都会被判断，所以可能有好几个都执行。用 else 连起来，就只执行第一个成立的。
    example: |
      if (x > 10) ...
      else if (x > 5) ...   // not when x is 20
    python: |
      if x > 10: ...
      elif x > 5: ...   # not when x is 20
  reset:
    en: A variable keeps its value from one turn of a loop to the next. A counter or a flag that is meant for each turn must
      be set afresh inside that loop.
    zh: 变量的值会从循环的这一轮带到下一轮。每一轮各用各的计数器或标记，必须在这个循环里面重新设置。
    example: |
      for (row = 0; row < 3; row++) {
        seen = 0;   // for each row
        ...
      }
    python: |
      for row in rows:
          seen = 0   # for each row
  stopping:
    en: A loop does not stop just because it has found what it wanted, and a case does not end at the next one. Later steps
      can then undo the answer, or print it again.
    zh: 循环不会因为找到了答案就自己停下，case 也不会在下一个 case 前自己结束。后面的步骤可能改掉答案，或者重复输出。
    example: if (a[k] == wanted) { place = k; break; }
    python: |
      if item == wanted:
          break
  lost-value:
    en: A variable holds only one value, so giving it a new one loses the old. If you will need the old one, copy it first.
    zh: 一个变量只能存一个值，赋了新值，旧值就没有了。如果以后还要用旧值，要先把它存到别处。
    example: |
      a = b; b = a;                // both are b
      old = a; a = b; b = old;     // swapped
    python: |
      a = b; b = a   # both are b
      a, b = b, a    # swapped
  statement-order:
    en: Statements run one after another, and each sees only the values of that moment. A result does not update itself when
      its ingredients change later.
    zh: 语句是一条一条执行的，每条只看得到当时的值。用来计算的变量后来变了，已经算出的结果不会跟着变。
    example: |
      w = 1;
      area = w * w;
      w = 5;   // area is still 1
    python: |
      w = 1
      area = w * w
      w = 5   # area is still 1
  endless-loop:
    en: A loop ends only when its condition becomes false. Something in its body must bring that nearer on every turn, by
      every path through it.
    zh: 循环只有在条件不成立时才结束。每一轮里，无论走哪条分支，都必须有某一步让它离结束更近。
    example: |
      while (k < 10) {
        if (k % 2) continue;   // k stays 1 for ever
        k++;
      }
    python: |
      while k < 10:
          if k % 2:
              continue   # k stays 1 for ever
          k += 1
  endless-recursion:
    en: A function that calls itself needs a case in which it does not. Every call must come nearer to that case, and must
      not be able to step over it.
    zh: 调用自己的函数必须有一种不再调用的情况。每次调用都要更接近这种情况，而且不能把它跳过去。
    example: |
      int f(int n) { return n == 0 ? 0 : f(n - 2); }   // f(3) never meets 0
    python: |
      def f(n):
          return 0 if n == 0 else f(n - 2)   # f(3) never meets 0
  missing-return:
    en: A function that has a result must reach a return on every path. Think of the input for which no if is true, and
      of the loop that ends without finding anything.
    zh: 有返回值的函数，每一条路径都必须执行到 return。想一想所有 if 都不成立的输入，以及循环结束了也没找到的情况。
    example: |
      int sign(int x) {
        if (x > 0) return 1;
      }   // ✗ nothing for 0
    python: |
      def sign(x):
          if x > 0:
              return 1   # sign(0) is None
  print-or-return:
    en: Printing a value shows it to the reader, but gives nothing to the caller. Only return hands a result back, so
      that the caller can store it, compare it or print it.
    zh: 输出一个值只是让人看到它，调用者什么也得不到。只有 return 才把结果交回去，调用者才能保存、比较或输出它。
    example: |
      int half(int x) { printf("%d", x / 2); }   // ✗
      int half(int x) { return x / 2; }
    python: |
      def half(x):
          print(x / 2)   # the caller gets None
  early-return:
    en: A return ends the whole function at once, and its loop with it. An answer such as "none of them" is known only
      after the loop has seen every item.
    zh: return 会立刻结束整个函数，循环也随之结束。“一个都没有”这样的结论，要等循环看完所有元素才能得出。
    example: |
      for pet in ["cat", "dog"]:
          return pet == "dog"   # False: it never gets to "dog"
  empty-case:
    en: A list may have no items. A loop over it then never runs, so the loop's variable is never set, and there is no
      first or last item to look at.
    zh: 列表可能一个元素也没有。这时循环一次也不执行，循环变量不会被赋值，也没有第一个或最后一个元素可取。
    example: |
      names = []
      names[0]   # IndexError
  in-place:
    en: append, sort, reverse and remove change the list itself, and give None. Storing or returning what they give loses
      the list.
    zh: append、sort、reverse 和 remove 直接修改列表本身，返回的是 None。把它们的返回值存起来或返回，列表就丢了。
    example: |
      a = [2, 1]
      b = a.sort()   # a is [1, 2], and b is None
  item-or-list:
    en: An item, a list that holds it and a tuple that holds it are three different things. + joins only two of the same
      kind, and a list is never equal to a tuple.
    zh: 一个元素、装着它的列表、装着它的元组，是三种不同的东西。+ 只能连接同一种类型，列表和元组也永远不相等。
    example: |
      [1] + 2      # TypeError
      [1] == (1,)  # False
  loop-range:
    en: A for loop goes through items. Going through a list gives its values, and going through a range gives positions.
      A number alone has no items.
    zh: for 循环逐个取元素。遍历列表得到的是值，遍历 range 得到的是下标。单独一个数字没有元素可取。
    example: |
      for x in [7, 9]: ...     # 7, 9
      for k in range(2): ...   # 0, 1
  changing-list:
    en: A for loop moves on by position. When an item is removed meanwhile, the later ones move forward, and the loop
      steps over one of them.
    zh: for 循环是按位置往后走的。中途删掉一个元素，后面的元素会往前移，循环就会跳过其中一个。
    example: |
      a = [1, 2, 3]
      for x in a:
          a.remove(x)   # a ends as [2]
  same-text:
    en: In Java, == asks whether two variables lead to one and the same object. Two strings that were read or built
      apart are different objects, even with the same letters.
    zh: 在 Java 中，== 判断的是两个变量是否指向同一个对象。分别读入或拼出来的两个字符串，即使内容相同，也是不同的对象。
    example: |
      new String("a") == "a"          // false
      new String("a").equals("a")     // true
  files:
    en: printf and scanf always use the screen and the keyboard. Opening a file does not change that. The functions that
      start with f take the file as well.
    zh: printf 和 scanf 用的总是屏幕和键盘，打开文件并不会改变这一点。以 f 开头的函数才接受文件参数。
    example: |
      FILE *log = fopen("log.txt", "w");
      printf("hi");        // the screen
      fprintf(log, "hi");  // log.txt
  growth:
    en: A computer does about a hundred million simple steps in a second, and Python far fewer. With one loop inside
      another, ten times the input takes a hundred times as long. Look for work that is done again and could be kept.
    zh: 计算机一秒大约能执行一亿个简单步骤，Python 还要少得多。两层循环时，输入变成十倍，时间就变成一百倍。找一找哪些计算是重复的、可以存下来。
    example: |
      for (i = 0; i < n; i++)       // n = 100,000
        for (j = 0; j < n; j++)     // 10,000,000,000 turns
    python: |
      for a in items:        # 100,000 items
          for b in items:    # 10,000,000,000 turns
  null-pointer:
    en: A pointer can be followed only while it points at something. One that is NULL, or was never set, does not. Check
      the empty case and the end of a list.
    zh: 指针只有在指向某个东西时才能使用。值为 NULL 或从未赋值的指针不行。请检查空的情况和链表的末尾。
    example: while (p != NULL && p->value != wanted) p = p->next;
  no-object:
    en: None, or null in Java, means that there is nothing here. It has no items, fields or methods. Look for where this
      value came from, such as a function with no return, or the end of a linked list.
    zh: None（Java 中是 null）表示这里什么也没有，它没有元素、字段和方法。找一找这个值是从哪里来的，比如没有 return 的函数，或者链表的末尾。
    example: |
      String[] names = new String[2];
      names[0].length();   // ✗ still null
    python: |
      a = [2, 1].sort()   # None
      a[0]                # TypeError
  text-or-number:
    en: What input() and split() give is text, even when it looks like a number. Texts are compared letter by letter, and
      + joins them.
    zh: input() 和 split() 得到的是文本，哪怕它看起来像数字。文本是逐个字符比较的，+ 会把它们连起来。
    example: |
      "9" > "10"   # True
      "1" + "2"    # "12"
  unclosed-block:
    en: Each { needs its own }. When one is missing, the compiler takes all that follows as part of the open block, and
      complains only much later. Even indentation shows where the pair breaks.
    zh: 每个 { 都要有自己的 }。少了一个时，编译器会把后面的内容都当作这个块的一部分，到很后面才报错。缩进整齐，就容易看出哪一对没有配上。
    example: |
      while (n > 0) {
        if (n % 2) {
          odd++;
        n /= 2;   // ✗ the if is still open
      }
  freed-memory:
    en: Memory that has been freed, or that belonged to a function which has returned, is no longer yours. Take what you need
      from it first.
    zh: 已经释放的内存，或者属于已返回的函数的内存，都不再归你使用。要先把需要的内容取出来。
    example: |
      next = p->next;
      free(p);
      p = next;
  memory-leak:
    en: Memory from malloc or new stays taken until you give it back. Once the last pointer to it is gone, you no longer can.
    zh: 用 malloc 或 new 得到的内存，不释放就一直被占用。指向它的最后一个指针一旦丢失，就再也无法释放了。
    example: |
      p = malloc(8);
      p = NULL;   // ✗ free(p) first
  exit-status:
    en: What main returns tells the system whether the program worked. Anything but 0 means failure, whatever it printed.
    zh: main 的返回值告诉系统程序是否成功。只要不是 0 就表示失败，与输出了什么无关。
    example: int main(void) { ...; return 0; }
  missing-semicolon:
    en: A statement ends at its semicolon, and not at the end of its line. The compiler notices a missing one only at the next
      word, so look at the line before too.
    zh: 语句在分号处结束，而不是在行末。编译器要读到下一个单词才会发现少了分号，所以也请看看上一行。
    example: |
      a = 1    // ✗
      b = 2;
  undeclared:
    en: A name must be introduced before it is used, in the same spelling and letter case. One that is declared inside braces
      ends with them, and a library's comes with its header.
    zh: 名字必须先声明再使用，拼写和大小写都要一致。在大括号里声明的名字出了括号就失效；库里的名字要包含相应的头文件。
    example: |
      { int k = 1; }
      k++;   // ✗
  full-width-punctuation:
    en: A Chinese input method types punctuation that looks like the English kind, but is another character. Neither the
      compiler nor the checker takes one for the other.
    zh: 中文输入法打出的标点看起来和英文标点很像，却是不同的字符，编译器和评测程序都不会把它们当成一样的。
    example: |
      ；  ，  （  ）
      ;   ,   (   )
