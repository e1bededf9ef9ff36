/** Comes after a Java submission, and reads the values of a call's holes. calls.hpp has their form. */
final class JudgeValues {
  private static java.lang.String[] numbers;
  private static int at;

  private JudgeValues() {}

  static int readCall() throws java.io.IOException {
    try (java.io.InputStream file = new java.io.FileInputStream(".call")) {
      numbers = new java.lang.String(file.readAllBytes(), "UTF-8").split(" ");
    }
    return java.lang.Integer.parseInt(numbers[0]);
  }

  static int shape() {
    return java.lang.Integer.parseInt(numbers[1]);
  }

  /** The second argument is read from the hole that the first has turned to. */
  static <T> T from(boolean turned, T value) {
    return value;
  }

  static boolean seek(int hole) {
    at = java.lang.Integer.parseInt(numbers[2 + hole]);
    return true;
  }

  static long whole() {
    return java.lang.Long.parseLong(numbers[at++]);
  }

  static double real() {
    return java.lang.Double.parseDouble(numbers[at++]);
  }

  static java.lang.String text() {
    byte[] bytes = new byte[(int) whole()];
    for (int index = 0; index < bytes.length; ++index) bytes[index] = (byte) whole();
    // A literal would be interned, and a beginner may compare with ==.
    return new java.lang.String(bytes, java.nio.charset.StandardCharsets.UTF_8).intern();
  }

  @java.lang.SuppressWarnings("unchecked")
  static <T> T array(java.lang.Class<T> type) {
    java.lang.Class<?> item = type.getComponentType();
    int length = (int) whole();
    java.lang.Object made = java.lang.reflect.Array.newInstance(item, length);
    for (int index = 0; index < length; ++index) java.lang.reflect.Array.set(made, index, value(item));
    return (T) made;
  }

  private static java.lang.Object value(java.lang.Class<?> type) {
    if (type.isArray()) return array(type);
    if (type == java.lang.String.class) return text();
    if (type == boolean.class) return whole() != 0;
    if (type == char.class) return (char) whole();
    if (type == double.class) return real();
    if (type == long.class) return whole();
    return (int) whole();
  }
}
