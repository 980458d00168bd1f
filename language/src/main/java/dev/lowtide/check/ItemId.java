package dev.lowtide.check;

import dev.lowtide.dag.LaunchValue;
import dev.lowtide.dag.WorkItem;
import dev.lowtide.launch.Size3;

/** Which work-item of a launch: its id within its group, and the group's. */
public record ItemId(Size3 local, Size3 group) {
  public static final ItemId FIRST = new ItemId(Size3.ZERO, Size3.ZERO);

  public static ItemId of(WorkItem item) {
    return new ItemId(read(item, LaunchValue.LOCAL_ID_X), read(item, LaunchValue.GROUP_ID_X));
  }

  private static Size3 read(WorkItem item, LaunchValue x) {
    return new Size3(
        (int) item.launchValue(x),
        (int) item.launchValue(x.in(1)),
        (int) item.launchValue(x.in(2)));
  }

  @Override
  public String toString() {
    return text(local) + " of group " + text(group);
  }

  private static String text(Size3 id) {
    return "(" + id.x() + ", " + id.y() + ", " + id.z() + ")";
  }
}
