package varrow.fleet;

/** A ferry of Tern Ferries. The fleet has the DieselFerry today, and plans for the {@link ElectricFerry}. */
public abstract class Ferry implements Vessel {
    private int passengerLimit;
    private double length;

    @Override
    public double lengthInMetres() {
        return length;
    }

    public boolean hasRoomFor(int passengers) {
        return passengers <= passengerLimit;
    }

    /** The minutes that the ferry needs at a berth before it can leave again. */
    public abstract int turnaroundMinutes(Berth berth);
}
