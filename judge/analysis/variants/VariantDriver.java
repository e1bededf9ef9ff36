package judge_driver;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;

/**
 * Runs variants of a program on inputs, all in this machine; see variants.cpp. If the program has static
 * fields, each run gets its classes anew. The argument is the class in which it starts.
 */
public final class VariantDriver {
  private static final int RAN_OUT = 113;
  private static final long MOST_BYTES = setting("BYTES");
  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
  private static final Map<String, byte[]> CLASSES = new HashMap<>();
  private static final OutputStream REPORT = new BufferedOutputStream(new FileOutputStream(FileDescriptor.out));

  /** For each probe, a reading as in probes.hpp, and then the left operand that waits for its right. */
  private static double[][] readings;
  private static long stepsLeft;
  /** In the main thread's CPU time. */
  private static volatile long deadline = Long.MAX_VALUE;

  private static final boolean TRACES = System.getenv("JUDGE_TRACE") != null;
  /** How long after the deadline a run that cannot be stopped in a loop takes the machine with it. */
  private static final long GRACE_NANOSECONDS = 50_000_000;
  private static Loader loader = new Loader();
  private static Output output;
  private static int turns;
  /** For each line of a trace, how often it ran, and the last step that was on it. */
  private static Map<Integer, long[]> lines;
  private static StringBuilder writes;
  private static long steps;
  private static int printed;

  public static int variant;

  private VariantDriver() {}

  private static final class Exit extends Error {
    private static final long serialVersionUID = 1;
    final int status;

    Exit(int status) {
      super(null, null, false, false);
      this.status = status;
    }
  }

  private static final class Loader extends ClassLoader {
    private final java.util.List<Class<?>> defined = new java.util.ArrayList<>();

    Loader() {
      super(ClassLoader.getPlatformClassLoader());
    }

    boolean keepsState() {
      for (int at = 0; at < defined.size(); ++at) {
        for (java.lang.reflect.Field field : defined.get(at).getDeclaredFields()) {
          int kind = field.getModifiers();
          if (Modifier.isStatic(kind) && !(Modifier.isFinal(kind) && field.getType().isPrimitive())) return true;
        }
      }
      return false;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      if (name.startsWith("judge_driver.")) return VariantDriver.class.getClassLoader().loadClass(name);
      if (!CLASSES.containsKey(name)) return super.loadClass(name, resolve);
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : findClass(name);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
      if (!CLASSES.containsKey(name)) {
        try (InputStream file = ClassLoader.getSystemResourceAsStream(name.replace('.', '/') + ".class")) {
          if (file == null) throw new ClassNotFoundException(name);
          CLASSES.put(name, file.readAllBytes());
        } catch (IOException error) {
          throw new ClassNotFoundException(name, error);
        }
      }
      defined.add(defineClass(name, CLASSES.get(name), 0, CLASSES.get(name).length));
      return defined.get(defined.size() - 1);
    }
  }

  private static final class Output extends ByteArrayOutputStream {
    @Override
    public synchronized void write(byte[] bytes, int start, int length) {
      if (count > MOST_BYTES) exit(RAN_OUT);
      super.write(bytes, start, length);
    }
  }

  private static final class Watchdog extends Thread {
    @SuppressWarnings("deprecation") // Its successor came with Java 19.
    private final long watched = Thread.currentThread().getId();

    @Override
    public void run() {
      try {
        for (; ; sleep(10)) {
          if (deadline < THREADS.getThreadCpuTime(watched) - GRACE_NANOSECONDS) runOut();
        }
      } catch (InterruptedException error) {
        runOut();
      }
    }
  }

  public static void exit(int status) {
    throw new Exit(status);
  }

  public static boolean among(int first, int count) {
    return first <= variant && variant < first + count;
  }

  public static void turn() {
    if (++turns % 256 == 0 && deadline < THREADS.getCurrentThreadCpuTime()) exit(RAN_OUT);
  }

  public static void reach(int line) {
    long[] seen = lines.get(line);
    if (seen == null) lines.put(line, seen = new long[2]);
    ++seen[0];
    seen[1] = ++steps;
  }

  public static void leave(int line) {
    if (output.size() == printed || writes.length() > 65536) return;
    printed = output.size();
    writes.append("write ").append(line).append(' ').append(printed).append(' ');
  }

  private static String trace() {
    for (Map.Entry<Integer, long[]> line : lines.entrySet())
      writes.append(2 * line.getValue()[1] > steps ? "late " : "early ").append(line.getKey()).append(' ').append(line.getValue()[0]).append(' ');
    return writes.toString();
  }

  public static boolean branch(int probe, boolean truth) {
    if (--stepsLeft < 0) runOut();
    ++readings[probe][truth ? 3 : 1];
    return truth;
  }

  private static void note(int slot, double value) {
    double[] reading = readings[slot / 4];
    if (slot % 4 == 0) {
      reading[10] = value;
      return;
    }
    double left = slot % 4 == 2 ? value : reading[10];
    double right = slot % 4 == 2 ? 0 : value;
    double gap = Math.abs(left - right);
    int above = left > right ? 1 : 0;
    if (gap == 0) {
      ++reading[2];
      reading[8] = left;
    }
    if (gap > 0 && (reading[1 + 2 * above]++ == 0 || gap < reading[4 + above])) {
      reading[4 + above] = gap;
      reading[6 + above] = left;
    }
  }

  public static double value(int slot, double value) {
    readings[slot / 4][9] = 1;
    note(slot, value);
    return value;
  }

  public static float value(int slot, float value) {
    value(slot, (double) value);
    return value;
  }

  public static long value(int slot, long value) {
    note(slot, value);
    return value;
  }

  public static int value(int slot, int value) {
    note(slot, value);
    return value;
  }

  public static boolean value(int slot, boolean value) {
    return value;
  }

  public static <T> T value(int slot, T value) {
    if (value instanceof Character) note(slot, (Character) value);
    if (value instanceof Number) note(slot, ((Number) value).doubleValue());
    return value;
  }

  private static long setting(String name) {
    return Long.parseLong(System.getenv("JUDGE_" + name));
  }

  private static void runOut() {
    Runtime.getRuntime().halt(RAN_OUT);
  }

  /** Returns its exit status. The first of the arguments is the driver's own. */
  private static int start(String name, String[] arguments) throws InterruptedException {
    try {
      if (loader.keepsState()) loader = new Loader();
      Method main = loader.loadClass(name).getDeclaredMethod("main", String[].class);
      main.setAccessible(true);
      main.invoke(null, (Object) java.util.Arrays.copyOfRange(arguments, 1, arguments.length));
    } catch (InvocationTargetException error) {
      return error.getCause() instanceof Exit ? ((Exit) error.getCause()).status : -1;
    } catch (Exit | ReflectiveOperationException | LinkageError error) {
      return -1;
    }
    Thread[] threads = new Thread[Thread.activeCount()];
    for (int at = Thread.enumerate(threads) - 1; at >= 0; --at) {
      if (threads[at] != Thread.currentThread() && !threads[at].isDaemon()) threads[at].join();
    }
    return 0;
  }

  private static void run(String name, String[] arguments, byte[] input) throws IOException, InterruptedException {
    if (!System.getenv("JUDGE_INPUT").equals(".input")) java.nio.file.Files.write(java.nio.file.Path.of(System.getenv("JUDGE_INPUT")), input);
    output = new Output();
    lines = new HashMap<>();
    writes = new StringBuilder();
    steps = printed = 0;
    System.setIn(new ByteArrayInputStream(input));
    System.setOut(new PrintStream(output, false, StandardCharsets.UTF_8));
    readings = new double[(int) setting("PROBES")][11];
    stepsLeft = setting("STEPS");
    long began = THREADS.getCurrentThreadCpuTime();
    deadline = began + 1000 * setting("MICROSECONDS");
    int status = start(name, arguments);
    deadline = Long.MAX_VALUE;
    ByteBuffer seen = ByteBuffer.allocate(80 * readings.length).order(ByteOrder.nativeOrder());
    for (int probe = 0; probe < readings.length; ++probe) {
      double[] reading = readings[probe];
      reading[0] = probe;
      for (int at = 0; at < 10 && reading[1] + reading[2] + reading[3] > 0; ++at) seen.putDouble(reading[at]);
    }
    long used = (THREADS.getCurrentThreadCpuTime() - began) / 1000;
    String heading = status + " " + used + " " + output.size() + " " + seen.position() + "\n";
    REPORT.write(heading.getBytes(StandardCharsets.UTF_8));
    output.writeTo(REPORT);
    REPORT.write(seen.array(), 0, seen.position());
    if (TRACES) REPORT.write(trace().getBytes(StandardCharsets.UTF_8));
    REPORT.write('\n');
    REPORT.flush();
  }

  public static void main(String[] arguments) throws IOException, InterruptedException {
    // The first use of these is slow, and is no run's fault.
    String.format("%d %.1f", new Scanner("1").nextInt(), new Scanner("1.5").nextDouble());
    Thread watchdog = new Watchdog();
    watchdog.setDaemon(true);
    watchdog.start();
    String listing = new String(System.in.readAllBytes(), StandardCharsets.ISO_8859_1);
    byte[] input = {};
    for (int at = 0; at < listing.length(); ) {
      int start = listing.indexOf('\n', at) + 1;
      String[] heading = listing.substring(at, start - 1).split(" ");
      int length = Integer.parseInt(heading[1]);
      at = start + Math.max(length, 0);
      if (length >= 0) input = listing.substring(start, at).getBytes(StandardCharsets.ISO_8859_1);
      variant = Integer.parseInt(heading[0]);
      run(arguments[0], arguments, input);
    }
  }
}
