package judge_units;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.Ignore;
import org.junit.Test;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;
import org.junit.runner.notification.RunNotifier;

final class JUnit4 implements Framework {
  private static boolean isSuite(Class<?> suite) {
    if (Modifier.isAbstract(suite.getModifiers()) || suite.isAnnotationPresent(Ignore.class)) return false;
    if (suite.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(suite)) return true;
    for (Class<?> each = suite; each != null; each = each.getSuperclass()) {
      for (Method method : each.getDeclaredMethods()) {
        if (method.isAnnotationPresent(Test.class)) return true;
      }
    }
    return false;
  }

  /** JUnit's own names have the values of the parameters, which may be hidden. */
  private static void addTests(Description node, String suite, Map<String, Description> tests, Map<String, Integer> counts) {
    for (Description child : node.getChildren()) addTests(child, suite, tests, counts);
    if (!node.isTest() || node.getMethodName() == null || !node.getClassName().startsWith(suite)) return;
    String method = node.getMethodName();
    int bracket = method.indexOf('[');
    String name = node.getClassName().substring(suite.lastIndexOf('.') + 1).concat(".")
        .concat(bracket < 0 ? method : method.substring(0, bracket));
    int count = counts.getOrDefault(name, 0);
    counts.put(name, count + 1);
    if (node.getAnnotation(Ignore.class) == null) tests.put(bracket < 0 ? name : name.concat("/").concat(Integer.toString(count)), node);
  }

  private static Map<String, Description> testsOf(Runner runner, Class<?> suite) {
    Map<String, Description> tests = new LinkedHashMap<>();
    addTests(runner.getDescription(), suite.getName(), tests, new HashMap<>());
    return tests;
  }

  private static Outcome outcomeOf(Runner runner) {
    Outcome outcome = new Outcome();
    RunNotifier notifier = new RunNotifier();
    notifier.addListener(new RunListener() {
      private boolean isSkipped;

      @Override
      public void testFailure(Failure failure) {
        outcome.fail(failure.getException());
      }

      @Override
      public void testAssumptionFailure(Failure failure) {
        isSkipped = true;
      }

      @Override
      public void testFinished(Description description) {
        if (!isSkipped) outcome.pass();
      }
    });
    runner.run(notifier);
    return outcome;
  }

  @Override
  public List<String> testsIn(Class<?> suite) {
    if (!isSuite(suite)) return Collections.emptyList();
    Runner runner = Request.aClass(suite).getRunner();
    if (runner instanceof ErrorReportingRunner) throw new IllegalArgumentException(outcomeOf(runner).text);
    // JUnit's order is by a hash of the names.
    Map<String, List<String>> byMethod = new TreeMap<>();
    for (String name : testsOf(runner, suite).keySet()) {
      byMethod.putIfAbsent(name.split("/")[0], new ArrayList<>());
      byMethod.get(name.split("/")[0]).add(name);
    }
    List<String> names = new ArrayList<>();
    for (List<String> each : byMethod.values()) names.addAll(each);
    return names;
  }

  @Override
  public Outcome run(Class<?> suite, String name) throws Exception {
    if (!isSuite(suite)) return null;
    Runner runner = Request.aClass(suite).getRunner();
    // The author's code may have thrown while the parameters were made.
    if (runner instanceof ErrorReportingRunner) return outcomeOf(runner);
    Description test = testsOf(runner, suite).get(name);
    if (test == null) return null;
    Filter.matchMethodDescription(test).apply(runner);
    return outcomeOf(runner);
  }
}
