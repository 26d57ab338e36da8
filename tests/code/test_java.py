def test_wildcard_imports_come_last_and_reach_only_types_that_exist(links):
    found = links(
        {
            "a/Base.java": "package a; public class Base {}",
            "a/Rope.java": "package a; public class Rope {}",
            "a/Queue.java": "package a; class Queue {}",
            "b/Rope.java": "package b; class Rope {}",
            "b/Boat.java": "package b; import a.*; import java.util.*; class Boat extends Base { Rope r; Queue q; }",
        }
    )
    assert found == {"b.Boat IMPORTS a": 1, "b.Boat EXTENDS a.Base": 1, "b.Boat USES b.Rope": 1}


def test_a_nested_class_is_one_node_under_its_owner(links):
    files = {
        "a/Hull.java": "package a; public class Hull { public static class Plank {} Plank p; }",
        "a/Keel.java": "package a; class Keel extends Hull { Plank inherited; Hull.Plank named; a.Hull.Plank full; }",
    }
    assert links(files, "DECLARES").keys() == {"a DECLARES a.Hull", "a DECLARES a.Keel", "a.Hull DECLARES a.Hull.Plank"}
    assert links(files, "USES") == {"a.Hull USES a.Hull.Plank": 1, "a.Keel USES a.Hull.Plank": 3}


def test_static_imports_lead_to_the_declaring_class(links):
    found = links(
        {
            "a/Knots.java": "package a; public class Knots { static void tie() {} static class Loop {} static int N; }",
            "a/Tides.java": "package a; public class Tides { public static int height() { return 0; } }",
            "b/Crew.java": """package b; import static a.Knots.tie; import static a.Knots.Loop; import static a.Knots.N;
                import static a.Tides.*; class Crew { Loop loop; void work() { tie(); height(); } }""",
        }
    )
    assert found == {
        "b.Crew IMPORTS a.Knots": 1,
        "b.Crew IMPORTS a.Knots.Loop": 1,
        "b.Crew IMPORTS a.Tides": 1,
        "b.Crew USES a.Knots.Loop": 1,
        "b.Crew.work CALLS a.Knots.tie": 1,
        "b.Crew.work CALLS a.Tides.height": 1,
    }


def test_an_import_from_outside_or_a_type_parameter_hides_a_class(links):
    files = {
        "a/List.java": "package a; class List {} class Item {}",
        "a/Hold.java": "package a; import java.util.List; class Hold<Item> { List<Item> cargo; }",
    }
    assert links(files) == {}


def test_calls_follow_declared_types_and_uses_are_counted(links):
    files = {
        "Port.java": "class Port { Port() {} Crane crane() { return null; } } class Crane { int lift; void lift() {} }",
        "Ship.java": """class Ship { Port home;
            Crane dock(Port port, Port other) { port.crane().lift(); var p = new Port(); p.crane(); home.crane();
                unknown(f(")")).lift(); return null; } }""",
    }
    assert links(files) == {
        "Port.crane USES Crane": 1,
        "Ship USES Port": 1,
        "Ship.dock USES Port": 3,
        "Ship.dock USES Crane": 1,
        "Ship.dock CALLS Port.Port": 1,
        "Ship.dock CALLS Port.crane": 3,
        "Ship.dock CALLS Crane.lift": 1,
    }


def test_an_inherited_method_is_named_by_its_receiver_as_the_compiler_does(project, offline):
    folder = project({"A.java": "class A { void go() {} } class B extends A {} class C { void f(B b) { b.go(); } }"})
    [call] = [row for row in offline.extract.code(folder) if row["type"] == "CALLS"]
    assert (call["source"], call["target"], call["definition"]) == ("C.f", "B.go", "A.go")


def test_anonymous_classes_and_lambdas_belong_to_their_method(links):
    source = """interface Task { void run(); } class Bell { void ring() {} }
        class Watch { Bell bell; void start() { new Task() { public void run() { bell.ring(); } };
            each(bell -> bell.ring()); each(Bell::ring); } }"""
    assert links({"Watch.java": source}, "CALLS") == {"Watch.start CALLS Bell.ring": 2}
    assert "Watch.start DECLARES Watch.start.run" not in links({}, "DECLARES")


def test_comments_refer_by_links_and_plain_names_but_not_by_everyday_words(links):
    found = links(
        {
            "a/Log.java": "package a; public class Log { void sign() {} } class Set {} class Mast {} class Sail {}",
            "b/TideChart.java": "package b; public class TideChart {}",
            "c/FarAway.java": "package c; public class FarAway {}",
            "a/Mate.java": """package a; import b.TideChart;
                /** Set the Sails. TideChart tells when, FarAway does not. {@link Log#sign()} */
                class Mate { /** @see Mast */ void climb() { String s = "Log"; } }""",
        }
    )
    assert found.keys() == {
        "a.Mate REFERS_TO a.Sail",
        "a.Mate REFERS_TO b.TideChart",
        "a.Mate REFERS_TO a.Log.sign",
        "a.Mate.climb REFERS_TO a.Mast",
    }


def test_a_syntax_error_costs_only_its_part(links):
    source = "class A {} class B { void bad() { int = ) ; } void good(A a) {} } class C extends A {}"
    assert links({"A.java": source}).keys() == {"B.good USES A", "C EXTENDS A"}


def test_cycles_of_bases_and_very_deep_code_end(links):
    chain = "".join(f"class C{n} extends C{n + 1} {{ void f{n}() {{ missing(); }} }}" for n in range(1500))
    nested = "class N {" * 1200 + "A a;" + "}" * 1200
    found = links({"A.java": "class A extends B { X x; } class B extends A {}", "C.java": chain, "N.java": nested})
    assert {"A EXTENDS B", "B EXTENDS A", "C1498 EXTENDS C1499"} <= found.keys()
