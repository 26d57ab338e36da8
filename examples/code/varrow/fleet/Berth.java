package varrow.fleet;

/** A berth that is leased from the Varrow Harbour Authority. */
public class Berth {
    private double length;
    private ChargingStation chargingStation;

    public boolean takes(Vessel vessel) {
        return vessel.lengthInMetres() <= length;
    }

    public ChargingStation chargingStation() {
        return chargingStation;
    }
}
