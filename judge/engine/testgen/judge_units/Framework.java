package judge_units;

import java.util.List;

/** One of the JUnits. */
interface Framework {
  /** The names of a class's tests, such as "Suite.name", or "Suite.name/0" for the first of several. */
  List<String> testsIn(Class<?> suite) throws Exception;

  /** Returns null if the class has no test of this name. */
  Outcome run(Class<?> suite, String name) throws Exception;

  /** What a test came to, in the words of unit_run.hpp. */
  final class Outcome {
    String kind = "skipped";
    String text = "";

    Outcome() {}

    Outcome(String kind, String text) {
      this.kind = kind;
      this.text = text;
    }

    void pass() {
      if (kind.equals("skipped")) kind = "passed";
    }

    /** Only the first failure counts. */
    void fail(Throwable error) {
      if (kind.equals("failed") || kind.equals("error")) return;
      kind = error instanceof AssertionError ? "failed" : "error";
      text = error instanceof AssertionError ? messageOf(error) : "Exception in thread \"main\" " + traceOf(error, 0);
    }

    private static String messageOf(Throwable error) {
      return error.getMessage() == null ? "" : error.getMessage();
    }

    private static String traceOf(Throwable error, int depth) {
      StringBuilder trace = new StringBuilder().append(error).append('\n');
      int shown = 0;
      for (StackTraceElement frame : error.getStackTrace()) {
        if (UnitMain.isOfFramework(frame.getClassName()) || frame.getClassName().contains(".reflect.") || ++shown > 12) break;
        trace.append("\tat ").append(frame).append('\n');
      }
      if (error.getCause() != null && depth < 3) trace.append("Caused by: ").append(traceOf(error.getCause(), depth + 1));
      return trace.toString();
    }
  }
}
