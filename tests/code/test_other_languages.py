def test_csharp_resolves_by_scope_and_never_by_spelling(links):
    files = {
        "a.cs": "namespace Sea.Fleet { public class Boat {} public interface IFloat {} public class Timer {} }",
        "b.cs": "namespace Land { public class Boat {} public class Cart {} }",
        "c.cs": "using Sea.Fleet; namespace Sea.Trips; class Trip : Boat, IFloat { Cart cart; Fleet.Timer timer; }",
        "d.cs": "using System.Threading; using Wagon = Land.Cart; namespace Air { class Kite { Timer t; Wagon w; } }",
    }
    assert links(files).keys() == {
        "Sea.Trips.Trip IMPORTS Sea.Fleet",
        "Sea.Trips.Trip EXTENDS Sea.Fleet.Boat",
        "Sea.Trips.Trip IMPLEMENTS Sea.Fleet.IFloat",
        "Sea.Trips.Trip USES Sea.Fleet.Timer",
        "Air.Kite IMPORTS Land.Cart",
        "Air.Kite USES Land.Cart",
    }


def test_csharp_partial_classes_global_usings_attributes_and_comments(links):
    files = {
        "app/app.csproj": "<Project/>",
        "app/usings.cs": "global using Tools; global using static Tools.Maths;",
        "app/one.cs": """namespace App; [Checked] partial class Pump { Valve Valve { get; }
            /// <summary>See <see cref="Valve.Open"/>.</summary>
            void Run(List<Valve?> all) { Valve.Open(); Stop(); Round(); var v = new Valve(); v?.Open(); } }""",
        "app/two.cs": "namespace App; partial class Pump { void Stop() {} }",
        "lib/lib.csproj": "<Project/>",
        "lib/other.cs": "namespace Other; class Far { Valve v; }",
        "lib/tools.cs": """namespace Tools; public class Valve { public void Open() {} } class CheckedAttribute {}
            public static class Maths { public static void Round() {} }""",
    }
    assert links(files, "USES", "CALLS", "REFERS_TO") == {
        "App.Pump USES Tools.CheckedAttribute": 1,
        "App.Pump USES Tools.Valve": 1,
        "App.Pump.Run USES Tools.Valve": 2,
        "App.Pump.Run CALLS Tools.Valve.Open": 2,
        "App.Pump.Run CALLS App.Pump.Stop": 1,
        "App.Pump.Run CALLS Tools.Maths.Round": 1,
        "App.Pump.Run REFERS_TO Tools.Valve.Open": 1,
    }


def test_go_packages_span_files_and_methods_join_their_type(links):
    files = {
        "go.mod": "module isles.test/port\n",
        "go-net/a.go": "package nets\nfunc (n *Net) Cast() { n.mend() }\n"
        "func New() (*Net, error) { return nil, nil }\n",
        "go-net/b.go": "package nets\ntype Net struct{}\nfunc (n Net) mend() {}\n",
        "go-net/a_test.go": 'package nets_test\nimport n "isles.test/port/go-net"\nfunc TestIt() { n.New() }\n',
        "main.go": """package main
            import ( "fmt"; "isles.test/port/go-net" )
            type Trawl struct { *nets.Net; spare nets.Net }
            func main() { net, err := nets.New(); net.Cast(); t := &Trawl{}; t.Cast(); fmt.New(err) }
        """,
    }
    assert {link.replace("isles.test/", ""): weight for link, weight in links(files).items()} == {
        "port IMPORTS port/go-net": 1,
        "port/go-net_test IMPORTS port/go-net": 1,
        "port/go-net_test.TestIt CALLS port/go-net.New": 1,
        "port/go-net.New USES port/go-net.Net": 1,
        "port/go-net.Net.Cast CALLS port/go-net.Net.mend": 1,
        "port.Trawl EXTENDS port/go-net.Net": 1,
        "port.Trawl USES port/go-net.Net": 1,
        "port.main USES port.Trawl": 1,
        "port.main CALLS port/go-net.New": 1,
        "port.main CALLS port/go-net.Net.Cast": 2,
    }


def test_typescript_follows_indexes_aliases_and_default_exports(links):
    files = {
        "tsconfig.json": '{ // paths\n"compilerOptions": {"paths": {"@/*": ["./src/*"],},},}',
        "src/gear/index.ts": "export * from './other'; export * from './oar.js'\n"
        "export { default as Mast } from './mast'",
        "src/gear/other.ts": "class Oar {}; export {}",
        "src/gear/oar.ts": "export class Oar { pull(): void {} }\nexport interface Floats {}",
        "src/gear/mast.ts": "export default class Pole {}",
        "src/boat.tsx": """import { Oar, Mast, type Floats } from '@/gear'; import * as gear from './gear'
            import R from 'r'
            export class Boat extends gear.Mast implements Floats {
                constructor(private oar: Oar) { super() }
                row = () => { this.oar.pull() }
            }
            const Flag = () => <p />
            export function Page() { return <Flag /> }""",
    }
    assert {link.replace("src/", "") for link in links(files)} == {
        *("gear/index IMPORTS gear/other", "gear/index IMPORTS gear/oar", "gear/index IMPORTS gear/mast"),
        "boat IMPORTS gear/index",
        "boat.Boat EXTENDS gear/mast.Pole",
        "boat.Boat IMPLEMENTS gear/oar.Floats",
        "boat.Boat.constructor USES gear/oar.Oar",
        "boat.Boat.row CALLS gear/oar.Oar.pull",
        "boat.Page USES boat.Flag",
    }


def test_javascript_follows_require(links):
    files = {
        "pump.js": "function Pump() {}\nPump.prototype.run = function () {}\nmodule.exports = Pump",
        "tools.js": "exports.oil = function () {}\nfunction wipe() {}\nmodule.exports.wipe = wipe",
        "main.js": """const Engine = require('./pump'); const { oil, wipe: clean } = require('./tools')
            function go(oil) { oil(); clean(); new Engine() }
            oil()""",
    }
    assert links(files) == {
        "main IMPORTS pump": 1,
        "main IMPORTS tools": 1,
        "main CALLS tools.oil": 1,
        "main.go CALLS tools.wipe": 1,
        "main.go CALLS pump.Pump": 1,
        "tools USES tools.wipe": 1,
    }
