package varrow.booking;

import java.time.LocalDateTime;
import java.util.TreeMap;

/** The timetable of one route. In winter the Island Council pays for the ferry service. */
public class Timetable {
    private final TreeMap<LocalDateTime, Sailing> sailings = new TreeMap<>();

    public Sailing nextAfter(LocalDateTime time) {
        return sailings.higherEntry(time).getValue();
    }
}
