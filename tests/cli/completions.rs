use crate::veritab;

#[test]
fn every_shell_is_told_of_commands_and_options() {
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = veritab(&["completions", shell]).succeeded().stdout;
        assert!(["verify", "siamese", "evidence-model"].iter().all(|word| script.contains(word)), "{shell}");
    }
    veritab(&["completions", "dos"]).assert_refused("bash");
}
