package judge_units;

import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TimeZone;
import java.util.TreeSet;
import judge_units.Framework.Outcome;

/**
 * Runs with each Java submission to a problem with unit tests. unit_run.hpp says what it reads and writes. Each test
 * gets the author's and the teacher's classes afresh, so no static field outlasts it.
 */
final class UnitMain {
  private static final String[] FRAMEWORKS = {"org.junit.", "junit.", "org.hamcrest.", "org.opentest4j.", "judge_units."};
  private static final File FOLDER = new File("../program");

  private final Framework[] frameworks;
  private final String[] suites;
  private final Map<String, byte[]> classes = new HashMap<>();
  private final Map<String, String> settings = new HashMap<>();
  private volatile long deadline = Long.MAX_VALUE;

  UnitMain(Framework[] frameworks, String[] suites) {
    this.frameworks = frameworks;
    this.suites = suites;
  }

  static boolean isOfFramework(String name) {
    for (String start : FRAMEWORKS) {
      if (name.startsWith(start)) return true;
    }
    return false;
  }

  private final class Loader extends ClassLoader {
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      Class<?> loaded = findLoadedClass(name);
      if (loaded != null) return loaded;
      byte[] bytes = name.startsWith("java.") || isOfFramework(name) ? null : bytesOf(name);
      return bytes == null ? super.loadClass(name, resolve) : defineClass(name, bytes, 0, bytes.length);
    }
  }

  private synchronized byte[] bytesOf(String name) {
    if (classes.containsKey(name)) return classes.get(name);
    try (InputStream file = new FileInputStream(new File(FOLDER, name.replace('.', '/').concat(".class")))) {
      classes.put(name, file.readAllBytes());
    } catch (IOException absent) {
      classes.put(name, null);
    }
    return classes.get(name);
  }

  private final class Watchdog extends Thread {
    @Override
    public void run() {
      try {
        while (System.nanoTime() < deadline) sleep(20);
      } catch (InterruptedException error) {
        // Whoever did that has disturbed the run, too.
      }
      Runtime.getRuntime().halt(0);
    }
  }

  private Class<?> freshClass(String suite) throws ClassNotFoundException {
    Loader loader = new Loader();
    loader.setDefaultAssertionStatus(true);
    Thread.currentThread().setContextClassLoader(loader);
    return loader.loadClass(suite);
  }

  /** With those of the static classes in it, which a scan of its package would find. */
  private void addTests(String suite, Set<String> names) throws Exception {
    for (Framework framework : frameworks) names.addAll(framework.testsIn(freshClass(suite)));
    Set<String> nested = new TreeSet<>();
    for (Class<?> each : freshClass(suite).getDeclaredClasses()) {
      if (Modifier.isStatic(each.getModifiers())) nested.add(each.getName());
    }
    for (String each : nested) addTests(each, names);
  }

  private Outcome list() throws Exception {
    Set<String> names = new LinkedHashSet<>();
    for (String suite : suites) addTests(suite, names);
    return new Outcome("listed", String.join("\n", names));
  }

  private Outcome run(String name) throws Exception {
    for (String folder : new String[] {"org/junit", "org/hamcrest", "org/opentest4j", "junit"}) {
      if (new File(FOLDER, folder).exists()) return new Outcome("forged", "it has classes in JUnit's own packages");
    }
    for (String suite : suites) {
      String simple = suite.substring(suite.lastIndexOf('.') + 1);
      if (!name.startsWith(simple.concat(".")) && !name.startsWith(simple.concat("$"))) continue;
      // The outermost class that knows the test runs it.
      for (int end = simple.length(); end <= name.indexOf('.'); ++end) {
        if (name.charAt(end) != '$' && name.charAt(end) != '.') continue;
        for (Framework framework : frameworks) {
          Outcome outcome = framework.run(freshClass(suite.concat(name.substring(simple.length(), end))), name);
          if (outcome != null) return outcome;
        }
      }
    }
    return new Outcome("unknown", "");
  }

  private void record(Outcome outcome, long microseconds) throws IOException {
    byte[] text = outcome.text.substring(0, Math.min(outcome.text.length(), outcome.kind.equals("listed") ? Integer.MAX_VALUE : 8000))
        .getBytes(StandardCharsets.UTF_8);
    String heading = String.join(" ", settings.getOrDefault("key", "-"), outcome.kind, Long.toString(microseconds),
                                 Integer.toString(text.length)).concat("\n");
    try (FileOutputStream file = new FileOutputStream(".outcome", true)) {
      file.write(heading.getBytes(StandardCharsets.UTF_8));
      file.write(text);
    }
  }

  /** All that the library holds for the whole process, and that a test is likely to change. */
  private static List<Object> sharedState() {
    List<String> files = new ArrayList<>(List.of(new File(".").list()));
    files.remove(".outcome");
    return List.of(files, new HashMap<>(System.getProperties()), Locale.getDefault(), Thread.activeCount());
  }

  private void runEach(List<String> names, long microseconds) throws Exception {
    Thread watchdog = new Watchdog();
    watchdog.setDaemon(true);
    watchdog.start();
    InputStream in = System.in;
    PrintStream out = System.out;
    PrintStream err = System.err;
    // Its first use sets a property.
    TimeZone.getDefault();
    List<Object> state = sharedState();
    // The first test pays for JUnit's start.
    long allowed = 1000 * microseconds + 2_000_000_000L;
    for (String name : names) {
      long start = System.nanoTime();
      deadline = start + allowed;
      Outcome outcome = run(name);
      deadline = Long.MAX_VALUE;
      record(outcome, (System.nanoTime() - start) / 1000);
      allowed = 1000 * microseconds;
      System.setIn(in);
      System.setOut(out);
      System.setErr(err);
      if (Thread.interrupted() || out.checkError() || !sharedState().equals(state)) return;
    }
  }

  void serve() throws Exception {
    List<String> names = new ArrayList<>();
    try (InputStream request = new FileInputStream(FileDescriptor.in)) {
      for (String line : new String(request.readAllBytes(), StandardCharsets.UTF_8).split("\n")) {
        String[] words = line.split(" ");
        if (words.length == 2) settings.put(words[0], words[1]);
        if (words.length == 1 && !line.isEmpty()) names.add(line);
      }
    }
    System.setIn(InputStream.nullInputStream());
    System.setProperty("java.io.tmpdir", new File("").getAbsolutePath());
    if (names.isEmpty()) {
      record(list(), 0);
    } else if (settings.containsKey("each")) {
      runEach(names, Long.parseLong(settings.get("each")));
    } else {
      record(run(names.get(0)), 0);
    }
    System.out.flush();
    Runtime.getRuntime().halt(0);
  }
}
