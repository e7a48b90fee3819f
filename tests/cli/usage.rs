use crate::ferrule;

#[test]
fn an_unknown_command_is_wrong_usage() {
    let outcome = ferrule(&["juggle"]).run("");
    assert_eq!(outcome.status, Some(2));
    assert_eq!(outcome.stdout, "");
    assert!(outcome.stderr.contains("juggle"), "{}", outcome.stderr);
}
