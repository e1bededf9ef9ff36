package judge_tracer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import jdk.internal.org.objectweb.asm.ClassReader;
import jdk.internal.org.objectweb.asm.ClassWriter;
import jdk.internal.org.objectweb.asm.Opcodes;
import jdk.internal.org.objectweb.asm.Type;
import jdk.internal.org.objectweb.asm.tree.*;

/** Loads the program's classes, with a call of Tracer.reach at each of the author's lines and returns. */
final class Loader extends ClassLoader implements Opcodes {
  private final Path folder;
  /** The first and the last line of each of the author's files. */
  private final Map<String, int[]> own;

  Loader(Path folder, Map<String, int[]> own) {
    super(ClassLoader.getPlatformClassLoader());
    this.folder = folder;
    this.own = own;
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    if (name.equals(Tracer.class.getName())) return Tracer.class;
    ClassNode node = new ClassNode();
    try {
      new ClassReader(Files.readAllBytes(folder.resolve(name.replace('.', '/') + ".class"))).accept(node, 0);
    } catch (IOException absent) {
      throw new ClassNotFoundException(name);
    }
    for (Map.Entry<String, int[]> file : own.entrySet()) {
      if (!Path.of(file.getKey()).endsWith(String.valueOf(node.sourceFile))) continue;
      for (MethodNode method : node.methods) addHooks(node, method, file.getKey(), file.getValue());
      break;
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    byte[] bytes = writer.toByteArray();
    return defineClass(name, bytes, 0, bytes.length);
  }

  private static void addHooks(ClassNode owner, MethodNode method, String file, int[] lines) {
    if ((method.access & ACC_BRIDGE) != 0) return;
    List<AbstractInsnNode> code = List.of(method.instructions.toArray());
    List<LocalVariableNode> live = new ArrayList<>();
    String name = method.name.equals("<init>") ? owner.name.replaceAll(".*[/$]", "") : method.name;
    boolean isBuilt = !method.name.equals("<init>");
    boolean isFirst = true;
    boolean startsLine = false;
    int line = 0;
    for (AbstractInsnNode next : code) {
      for (LocalVariableNode variable : next instanceof LabelNode && method.localVariables != null ? method.localVariables : List.<LocalVariableNode>of()) {
        if (variable.start == next) live.add(variable);
        if (variable.end == next) live.remove(variable);
      }
      if (next instanceof LineNumberNode) {
        line = ((LineNumberNode) next).line;
        startsLine = true;
      }
      if (next.getOpcode() < 0 || line < lines[0] || line > lines[1]) continue;
      List<LocalVariableNode> shown = new ArrayList<>(live);
      if (!isBuilt) shown.removeIf(variable -> variable.index == 0);
      // Before any label, since a loop may jump back to the first instruction.
      if (isFirst) method.instructions.insert(hook(new Tracer.Point(Tracer.Kind.ENTRY, file, line, name, owner.name), List.of()));
      isFirst = false;
      // A frame of the verifier's may point at a NEW.
      if (startsLine) {
        InsnList hook = hook(new Tracer.Point(Tracer.Kind.LINE, file, line, name, owner.name), shown);
        if (next.getOpcode() == NEW) {
          method.instructions.insert(next, hook);
        } else {
          method.instructions.insertBefore(next, hook);
        }
      }
      startsLine = false;
      if (next.getOpcode() >= IRETURN && next.getOpcode() <= RETURN)
        method.instructions.insertBefore(next, hook(new Tracer.Point(Tracer.Kind.EXIT, file, line, name, owner.name), shown));
      if (next.getOpcode() == INVOKESPECIAL && List.of(owner.name, owner.superName).contains(((MethodInsnNode) next).owner)) isBuilt = true;
    }
  }

  private static InsnList hook(Tracer.Point point, List<LocalVariableNode> variables) {
    InsnList code = new InsnList();
    code.add(new LdcInsnNode(Tracer.add(point)));
    code.add(new LdcInsnNode(variables.size()));
    code.add(new TypeInsnNode(ANEWARRAY, "java/lang/Object"));
    for (LocalVariableNode variable : variables) {
      Type type = Type.getType(variable.desc);
      code.add(new InsnNode(DUP));
      code.add(new LdcInsnNode(point.names.size()));
      code.add(new VarInsnNode(type.getOpcode(ILOAD), variable.index));
      if (type.getSort() < Type.ARRAY) {
        String box = "java/lang/" + "Void Boolean Character Byte Short Integer Float Long Double".split(" ")[type.getSort()];
        code.add(new MethodInsnNode(INVOKESTATIC, box, "valueOf", "(" + variable.desc + ")L" + box + ";", false));
      }
      code.add(new InsnNode(AASTORE));
      point.names.add(variable.name);
    }
    code.add(new MethodInsnNode(INVOKESTATIC, "judge_tracer/Tracer", "reach", "(I[Ljava/lang/Object;)V", false));
    return code;
  }
}
