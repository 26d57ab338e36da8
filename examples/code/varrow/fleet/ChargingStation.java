package varrow.fleet;

/** A charging station on a quay, supplied by Brightwater Energy. */
public record ChargingStation(double kilowatts) {
    public int minutesToCharge(double batteryCapacity) {
        return (int) Math.ceil(60 * batteryCapacity / kilowatts);
    }
}
