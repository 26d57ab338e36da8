package varrow.booking;

import java.time.LocalDateTime;
import varrow.fleet.*;

/** One crossing of a ferry from a berth. */
public record Sailing(Timetable timetable, Ferry ferry, Berth berth, LocalDateTime departure) {
    public LocalDateTime boardingTime() {
        return departure.minusMinutes(ferry.turnaroundMinutes(berth));
    }

    /** Where the passengers go when a storm cancels the sailing. */
    public Sailing replacement() {
        return timetable.nextAfter(departure);
    }
}
