package varrow.booking;

import varrow.fleet.DieselFerry;

/** The ferry fares, which follow the price of diesel. */
public class FareTable {
    private int baseFare;
    private int dieselSurcharge;

    /** The fare for one passenger. Only a sailing on diesel bears the surcharge. */
    public int fareFor(Sailing sailing) {
        return sailing.ferry() instanceof DieselFerry ? baseFare + dieselSurcharge : baseFare;
    }
}
