use crate::rig::{fault, fly, printed, scenario};

fn assert_stopped(cases: &[&str], words: &str) {
    for case in cases {
        let source = match case.contains("fn step") {
            true => case.to_string(),
            false => format!("fn step(lander) {{ {case} }}"),
        };
        let found = fault(&source);
        assert!(found.message.contains(words) && found.line.is_some(), "{case}: {found}");
    }
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_is() {
    assert_stopped(
        &[
            "loop {}",
            "while true { lander.throttle = 1; }",
            "for i in 0..9223372036854775807 {}",
            "loop { try { loop {} } catch {} }",
            "loop {} fn step(lander) {}",
        ],
        "endless loop",
    );
    assert_stopped(&["fn step(lander) { step(lander) }"], "endless recursion");
}

#[test]
fn runaway_memory_is_stopped_however_it_grows() {
    assert_stopped(
        &[
            "let a = []; loop { a.push(1); }",
            "let s = \"x\"; loop { s += s; }",
            "let s = \"x\"; loop { s = `${s}${s}`; }",
            "let a = []; loop { a = [a]; }",
            "let s = \"x\"; for i in 0..9 { s += s; } let m = #{}; for i in 0..99 { m[s + i] = 0; }",
            "let a = [0, 0]; loop { a[0] = a; a[1] = a; }",
            "let b = []; for i in 0..900 { b.push(0); } let a = b; for i in 0..900 { a[i] = b; }",
            "let m = #{}; let i = 0; loop { i += 1; m[`${i}`] = 1; }",
            "let m = #{a: #{}}; loop { m.a.b = m; m.a.c = m; }",
            "let a = []; loop { try { a.push(a); } catch {} }",
            "let seen = []; fn step(lander) { for i in 0..9 { seen.push(lander.height_m); } }",
        ],
        "too much memory",
    );
}

#[test]
fn nothing_outside_the_sandbox_can_be_named() {
    for body in [
        "import \"other\" as other;",
        "eval(\"1\");",
        "sleep(100);",
        "timestamp();",
        "read_file(\"a\");",
        "let f = Fn(\"step\");",
        "let f = || 1;",
        "let f = step; f = f.curry(f);",
        "let f = step; f.call(lander);",
        "this.x = 1;",
        "let b = blob(1000000);",
    ] {
        assert_eq!(fault(&format!("fn step(lander) {{ {body} }}")).line, Some(1), "{body}");
    }
}

#[test]
fn a_script_that_is_slow_in_every_step_runs_out_too() {
    let slow = "fn step(lander) { loop { try { lander.impact(); } catch {} } }";
    let (outcome, _) = fly(slow, &scenario("mars-200km", ""));
    assert!(outcome.reason().contains("too slow") && outcome.steps < 5, "{}", outcome.reason());
}

#[test]
fn deep_text_is_refused_and_the_deepest_that_is_allowed_fits_a_small_stack() {
    let nested = |depth: usize| {
        format!("fn step(lander) {{ {}step(lander){} }}", "1 + (".repeat(depth), ")".repeat(depth))
    };
    let work = move || {
        assert!(fault(&nested(5000)).message.contains("nested too deeply"));
        let deepest = (1..).take_while(|&depth| fault(&nested(depth)).time_s.is_some()).count();
        assert!(deepest >= 12, "{deepest}");
        assert!(fault(&"// comment\n".repeat(7000)).message.contains("64 KiB"));
    };
    // As large as WebAssembly's, and as that of the main thread on Windows.
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap();
}

#[test]
fn prints_are_few_and_cannot_steer_a_terminal() {
    let source = "fn step(lander) { print(\"a\\x1b[2Jb\"); }";
    let (_, pilot) = fly(source, &scenario("mars-10km", ""));
    assert_eq!(printed(&pilot), vec!["a [2Jb"; 200]);
}
