package judge_tracer;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes one value. It calls none of the author's methods, which could change what the program does. */
final class Values {
  private static final int MOST_ITEMS = 40;
  private static final int MOST_CHARACTERS = 200;
  private static final int DEEPEST = 24;

  private final Set<Object> path = Collections.newSetFromMap(new IdentityHashMap<>());
  private int left = 300;

  /** As JSON and Java both write it. */
  static String quoted(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (char each : text.toCharArray()) {
      int escape = "\"\\\n\t".indexOf(each);
      if (escape >= 0) {
        out.append('\\').append("\"\\nt".charAt(escape));
      } else {
        out.append(each < ' ' ? String.format("\\u%04x", (int) each) : Character.toString(each));
      }
    }
    return out.append('"').toString();
  }

  static List<Field> fieldsOf(Class<?> kind, boolean statics) {
    List<Field> fields = new ArrayList<>();
    if (kind.getClassLoader() == null) return fields;
    if (!statics && kind.getSuperclass() != null) fields.addAll(fieldsOf(kind.getSuperclass(), false));
    for (Field field : kind.getDeclaredFields()) {
      if (Modifier.isStatic(field.getModifiers()) == statics && !field.isSynthetic() && field.trySetAccessible()) fields.add(field);
    }
    return fields;
  }

  private String each(Iterable<?> items) throws IllegalAccessException {
    List<String> texts = new ArrayList<>();
    for (Object item : items) {
      boolean isFull = texts.size() == MOST_ITEMS || left <= 0;
      texts.add(isFull ? "…" : write(item));
      if (isFull) break;
    }
    return String.join(", ", texts);
  }

  private String contents(Object value) throws IllegalAccessException {
    Class<?> kind = value.getClass();
    if (kind.isArray()) {
      List<Object> items = new ArrayList<>();
      for (int at = 0; at < Array.getLength(value) && at <= MOST_ITEMS; ++at) items.add(Array.get(value, at));
      return "[" + each(items) + "]";
    }
    if (kind.getClassLoader() != null) {
      List<String> texts = new ArrayList<>();
      for (Field field : fieldsOf(kind, false)) texts.add(field.getName() + ": " + write(field.get(value)));
      return kind.getSimpleName() + "{" + String.join(", ", texts) + "}";
    }
    if (value instanceof Set) return "{" + each((Set<?>) value) + "}";
    if (value instanceof Collection) return "[" + each((Collection<?>) value) + "]";
    if (value instanceof Map) return "{" + each(((Map<?, ?>) value).entrySet()) + "}";
    if (value instanceof Map.Entry) return write(((Map.Entry<?, ?>) value).getKey()) + ": " + write(((Map.Entry<?, ?>) value).getValue());
    return "<" + kind.getSimpleName() + ">";
  }

  String write(Object value) throws IllegalAccessException {
    --left;
    if (value == null) return "null";
    if (value instanceof Enum) return ((Enum<?>) value).name();
    boolean isLibrarys = value.getClass().getClassLoader() == null;
    if (value instanceof Character) {
      String text = quoted(value.toString());
      return "'" + text.substring(1, text.length() - 1) + "'";
    }
    if (isLibrarys && value instanceof CharSequence) {
      CharSequence text = (CharSequence) value;
      return quoted(text.subSequence(0, Math.min(text.length(), MOST_CHARACTERS)).toString()) + (text.length() > MOST_CHARACTERS ? "…" : "");
    }
    if (isLibrarys && (value instanceof Number || value instanceof Boolean)) return value.toString();
    if (path.size() == DEEPEST || left < 0) return "…";
    if (!path.add(value)) return "↺";
    String text = contents(value);
    path.remove(value);
    return text;
  }
}
