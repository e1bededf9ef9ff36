package judge_units;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.engine.JupiterTestEngine;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.reporting.ReportEntry;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;

final class JUnit5 implements Framework {
  private final TestEngine engine = new JupiterTestEngine();
  /** By their names, the methods of each class that has been looked into. */
  private final Map<String, Map<String, UniqueId>> methods = new HashMap<>();

  private static final class Listener implements EngineExecutionListener {
    final Outcome outcome = new Outcome();
    final List<String> started = new ArrayList<>();
    Throwable containersFailure;

    @Override
    public void dynamicTestRegistered(TestDescriptor test) {}

    @Override
    public void executionSkipped(TestDescriptor test, String reason) {}

    @Override
    public void reportingEntryPublished(TestDescriptor test, ReportEntry entry) {}

    @Override
    public void executionStarted(TestDescriptor test) {
      if (test.isTest()) started.add(nameOf(test.getUniqueId()));
    }

    @Override
    public void executionFinished(TestDescriptor test, TestExecutionResult result) {
      if (result.getStatus() == TestExecutionResult.Status.SUCCESSFUL && test.isTest()) outcome.pass();
      if (result.getStatus() != TestExecutionResult.Status.FAILED) return;
      outcome.fail(result.getThrowable().get());
      if (!test.isTest()) containersFailure = result.getThrowable().get();
    }
  }

  private static String nameOf(UniqueId id) {
    StringBuilder name = new StringBuilder();
    for (UniqueId.Segment segment : id.getSegments()) {
      String value = segment.getValue();
      if (segment.getType().equals("class")) {
        name.append(value.substring(value.lastIndexOf('.') + 1));
      } else if (segment.getType().equals("nested-class")) {
        name.append('$').append(value);
      } else if (value.startsWith("#")) {
        name.append('/').append(Integer.parseInt(value.substring(1)) - 1);
      } else if (value.contains("(")) {
        name.append('.').append(value, 0, value.indexOf('('));
      }
    }
    return name.toString();
  }

  private static LauncherDiscoveryRequest requestFor(DiscoverySelector selector) {
    return LauncherDiscoveryRequestBuilder.request().selectors(selector).enableImplicitConfigurationParameters(false)
        .configurationParameter("junit.jupiter.testmethod.order.default", "org.junit.jupiter.api.MethodOrderer$MethodName")
        .build();
  }

  private TestDescriptor discover(LauncherDiscoveryRequest request) {
    return engine.discover(request, UniqueId.forEngine(engine.getId()));
  }

  private Listener execute(DiscoverySelector selector) {
    LauncherDiscoveryRequest request = requestFor(selector);
    Listener listener = new Listener();
    engine.execute(new ExecutionRequest(discover(request), listener, request.getConfigurationParameters()));
    return listener;
  }

  /** A parameterised test is known only once it runs. */
  @Override
  public List<String> testsIn(Class<?> suite) {
    Listener listener = execute(DiscoverySelectors.selectClass(suite));
    if (listener.containersFailure != null) throw new IllegalArgumentException(suite.getName(), listener.containersFailure);
    return listener.started;
  }

  @Override
  public Outcome run(Class<?> suite, String name) {
    if (!methods.containsKey(suite.getName())) {
      Map<String, UniqueId> ids = new HashMap<>();
      for (TestDescriptor each : discover(requestFor(DiscoverySelectors.selectClass(suite))).getDescendants()) {
        ids.put(nameOf(each.getUniqueId()), each.getUniqueId());
      }
      methods.put(suite.getName(), ids);
    }
    String[] steps = name.split("/");
    UniqueId id = methods.get(suite.getName()).get(steps[0]);
    if (id == null) return null;
    boolean isTemplate = id.getLastSegment().getType().equals("test-template");
    for (int step = 1; step < steps.length; ++step) {
      String dynamic = step + 1 < steps.length ? "dynamic-container" : "dynamic-test";
      id = id.append(isTemplate ? "test-template-invocation" : dynamic,
                     "#".concat(Integer.toString(Integer.parseInt(steps[step]) + 1)));
    }
    return execute(DiscoverySelectors.selectUniqueId(id)).outcome;
  }
}
