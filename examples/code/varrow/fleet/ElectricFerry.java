package varrow.fleet;

/** An electric ferry, which charges its battery at each end of its route. */
public class ElectricFerry extends Ferry {
    private double batteryCapacity;

    @Override
    public int turnaroundMinutes(Berth berth) {
        return berth.chargingStation().minutesToCharge(batteryCapacity);
    }
}
