package judge_compiler;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.charset.StandardCharsets;

/**
 * Runs javac once for each line of its input, in an empty working folder. A line holds the arguments, with NUL
 * between them. The reply is a line "STATUS MICROSECONDS LENGTH", and that many bytes of messages.
 */
public final class CompilerServer {
  private CompilerServer() {}

  private static void empty(File folder) throws IOException {
    for (File entry : folder.listFiles()) {
      if (entry.isDirectory()) empty(entry);
      if (!entry.delete()) throw new IOException("cannot remove " + entry);
    }
  }

  public static void main(String[] unused) throws IOException {
    BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    ThreadMXBean threads = ManagementFactory.getThreadMXBean();
    for (String line = requests.readLine(); line != null; line = requests.readLine()) {
      long start = threads.getCurrentThreadCpuTime();
      empty(new File("."));
      StringWriter messages = new StringWriter();
      int status = com.sun.tools.javac.Main.compile(line.split("\0"), new PrintWriter(messages));
      byte[] bytes = messages.toString().getBytes(StandardCharsets.UTF_8);
      System.out.println(status + " " + (threads.getCurrentThreadCpuTime() - start) / 1000 + " " + bytes.length);
      System.out.write(bytes);
      System.out.flush();
    }
  }
}
