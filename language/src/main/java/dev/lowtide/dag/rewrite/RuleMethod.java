package dev.lowtide.dag.rewrite;

import dev.lowtide.base.InputException;
import dev.lowtide.dag.DagNode;
import dev.lowtide.dag.Value;
import dev.lowtide.dag.nodes.Builder;
import java.lang.invoke.LambdaMetafactory;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The body of one of the compiler's own rules. Most calls of a rule decline at once, and reflection
 * costs more than they do. So a method that is called often is linked, as a method reference is.
 */
final class RuleMethod implements Rewrite.Body {
  /** Linking makes a class, which a small kernel would not pay for. */
  private static final int CALLS_BEFORE_LINKING = 100;

  private final String name;
  private final Method method;

  // Threads may race for these two: they then link later, or twice.
  private int calls;
  private @Nullable BiFunction<DagNode, Builder, @Nullable Object> linked;

  RuleMethod(String name, Method method) {
    this.name = name;
    this.method = method;
    method.setAccessible(true);
  }

  @Override
  public @Nullable List<Value> apply(DagNode node, Builder builder) {
    try {
      var body = linked;
      Object result = body != null ? body.apply(node, builder) : reflect(node, builder);
      if (result == null) {
        return null;
      }
      return result instanceof List<?> values
          ? values.stream().map(Value.class::cast).toList()
          : List.of((Value) result);
    } catch (InputException refusal) {
      throw refusal;
    } catch (Throwable e) {
      throw new IllegalStateException("rule " + name + " failed on " + node, e);
    }
  }

  private @Nullable Object reflect(DagNode node, Builder builder) throws Throwable {
    if (++calls >= CALLS_BEFORE_LINKING) {
      linked = link();
    }
    try {
      return method.getParameterCount() == 2
          ? method.invoke(null, node, builder)
          : method.invoke(node, builder);
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    }
  }

  @SuppressWarnings("unchecked")
  private BiFunction<DagNode, Builder, @Nullable Object> link() throws Throwable {
    var owner = MethodHandles.privateLookupIn(method.getDeclaringClass(), MethodHandles.lookup());
    MethodHandle handle = owner.unreflect(method);
    MethodType general = MethodType.genericMethodType(2);
    MethodType factory = MethodType.methodType(BiFunction.class);
    return (BiFunction<DagNode, Builder, @Nullable Object>)
        LambdaMetafactory.metafactory(owner, "apply", factory, general, handle, handle.type())
            .getTarget()
            .invokeExact();
  }
}
