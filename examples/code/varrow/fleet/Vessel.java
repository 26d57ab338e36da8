package varrow.fleet;

/** Anything that can lie at a berth. */
public interface Vessel {
    double lengthInMetres();
}
