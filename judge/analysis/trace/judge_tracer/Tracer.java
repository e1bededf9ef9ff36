package judge_tracer;

import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs a Java program, and writes its steps as recording.hpp says. */
public final class Tracer {
  private static final int MOST_STEPS = 10_000;
  private static final int MOST_BYTES = 8 << 20;
  private static final int DEEPEST = 200;

  enum Kind { ENTRY, LINE, EXIT }

  static final class Point {
    final Kind kind;
    final String file;
    final int line;
    final String function;
    final String owner;
    final List<String> names = new ArrayList<>();
    int number;

    Point(Kind kind, String file, int line, String function, String owner) {
      this.kind = kind;
      this.file = file;
      this.line = line;
      this.function = function;
      this.owner = owner.replace('/', '.');
    }
  }

  private static final class Frame {
    /** How many frames the runtime has, with the library's. */
    int height;
    /** Where its statement began; null before the first. */
    Point running;
    Point last;
    Object[] values;
  }

  /** A word at a time, so that its position tells how much has been used. */
  private static final class Words extends InputStream {
    private final byte[] all;
    private int used;

    Words(byte[] all) {
      this.all = all;
    }

    @Override
    public int read() {
      return used < all.length ? all[used++] & 0xff : -1;
    }

    @Override
    public int read(byte[] into, int start, int most) {
      int count = 0;
      while (count < most && used < all.length && (count == 0 || (all[used - 1] & 0xff) > ' ')) into[start + count++] = all[used++];
      return count == 0 && most > 0 ? -1 : count;
    }
  }

  private static final List<Point> points = new ArrayList<>();
  private static final Deque<Frame> frames = new ArrayDeque<>();
  private static final FileChannel output = new FileOutputStream(FileDescriptor.out).getChannel();
  private static FileOutputStream file;
  private static Words input;
  private static Loader loader;
  private static Thread followed;
  private static int steps;
  private static int size;

  private Tracer() {}

  static synchronized int add(Point point) {
    point.number = points.size();
    points.add(point);
    return point.number;
  }

  private static void write(String line) throws IOException {
    byte[] bytes = (line + "\n").getBytes(StandardCharsets.UTF_8);
    size += bytes.length;
    file.write(bytes);
  }

  private static void finish(Frame frame) throws IOException, ReflectiveOperationException {
    if (frame.running == null) return;
    Map<String, Object> every = new LinkedHashMap<>();
    for (int at = 0; at < frame.values.length; ++at) every.put(frame.last.names.get(at), frame.values[at]);
    for (Field field : Values.fieldsOf(loader.loadClass(frame.last.owner), true)) every.putIfAbsent(field.getName(), field.get(null));
    List<String> variables = new ArrayList<>();
    for (Map.Entry<String, Object> each : every.entrySet()) {
      String text = new Values().write(each.getValue());
      // Such as a Scanner, or the arguments that main was not given.
      boolean isBare = text.startsWith("<") || (text.equals("[]") && frame.last.function.equals("main") && each.getValue() instanceof String[]);
      if (!isBare) variables.add("[" + Values.quoted(each.getKey()) + "," + Values.quoted(text) + "]");
    }
    write("{\"file\":" + Values.quoted(frame.running.file) + ",\"line\":" + frame.running.line + ",\"function\":"
        + Values.quoted(frame.running.function) + ",\"depth\":" + (frames.size() - 1) + ",\"printed\":" + output.position()
        + ",\"read\":" + input.used + ",\"variables\":[" + String.join(",", variables) + "]}");
    ++steps;
  }

  public static void reach(int number, Object[] values) throws IOException, ReflectiveOperationException {
    Thread thread = followed;
    if (Thread.currentThread() != thread) return;
    // Reading a collection may call the author's comparator.
    followed = null;
    if (steps >= MOST_STEPS || size > MOST_BYTES || frames.size() > DEEPEST) {
      write("{\"cut\":true}");
      return;
    }
    System.out.flush();
    Point point = points.get(number);
    int height = new Throwable().getStackTrace().length;
    // Those that an exception has left.
    while (!frames.isEmpty() && frames.peek().height > height - (point.kind == Kind.ENTRY ? 1 : 0)) {
      finish(frames.peek());
      frames.pop();
    }
    if (point.kind == Kind.ENTRY) {
      frames.push(new Frame());
      frames.peek().height = height;
    } else if (!frames.isEmpty()) {
      Frame frame = frames.peek();
      boolean goesOn = point.kind == Kind.LINE && frame.running != null && frame.running.line == point.line && frame.last.number < point.number;
      frame.last = point;
      frame.values = values;
      if (!goesOn) {
        finish(frame);
        frame.running = point;
      }
      if (point.kind == Kind.EXIT) frames.pop();
    }
    followed = thread;
  }

  public static void main(String[] arguments) throws Throwable {
    Path folder = Path.of("../program");
    List<String> rows = Files.readAllLines(folder.resolve(".own"));
    Map<String, int[]> own = new HashMap<>();
    for (String row : rows.subList(1, rows.size())) {
      String[] cells = row.split(" ", 3);
      own.put(cells[2], new int[] {Integer.parseInt(cells[0]), Integer.parseInt(cells[1])});
    }
    file = new FileOutputStream(".trace");
    input = new Words(new FileInputStream(FileDescriptor.in).readAllBytes());
    System.setIn(input);
    loader = new Loader(folder, own);
    followed = Thread.currentThread();
    Method main = loader.loadClass(rows.get(0)).getDeclaredMethod("main", String[].class);
    main.setAccessible(true);
    try {
      main.invoke(null, (Object) arguments);
    } catch (InvocationTargetException thrown) {
      if (followed != null && !frames.isEmpty()) {
        followed = null;
        finish(frames.peek());
        write("{\"crash\":" + (steps - 1) + "}");
      }
      throw thrown.getCause();
    }
  }
}
