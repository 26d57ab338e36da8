package varrow.fleet;

/** A ferry that burns diesel, and takes it on overnight in Port Averil. */
public class DieselFerry extends Ferry {
    @Override
    public int turnaroundMinutes(Berth berth) {
        return 15;
    }
}
