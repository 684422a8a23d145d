use crate::training_data::{Lab, TAPAS};
use crate::{command, finish};

#[test]
fn a_missing_device_gets_a_message() {
    let lab = Lab::new();
    let vulkan = if cfg!(feature = "vulkan") { "no Vulkan device was found" } else { "--features vulkan" };
    let cuda = if cfg!(feature = "cuda") { "no CUDA device was found" } else { "--features cuda" };
    for (device, message) in [("vulkan", vulkan), ("cuda", cuda)] {
        let mut command = command(&lab.arguments("tapas", "model", &format!("--from {TAPAS} --device {device}")));
        command.env("VK_DRIVER_FILES", lab.path("none.json")).env("CUDA_VISIBLE_DEVICES", "-1");
        finish(command.spawn().unwrap()).assert_refused(message);
    }
}

#[cfg(feature = "vulkan")]
mod vulkan {
    use crate::training_data::{BERT, Lab, assert_close, losses, probabilities};
    use crate::veritab;

    /// Dropout is off, since each device has its own random numbers.
    fn assert_losses_match(lab: &Lab, recipe: &str, options: &str) {
        let options = format!("--from {BERT} --steps 4 --rate 1e-2 --dropout 0 --held-out 0.01 --log-steps {options}");
        let [cpu, vulkan] = ["cpu", "vulkan"]
            .map(|device| losses(&lab.run(recipe, device, &format!("{options} --device {device}")).succeeded()));
        println!("{recipe}: {cpu:?} on the CPU, {vulkan:?} on Vulkan");
        assert_close(&vulkan[..1], &cpu[..1], 1e-6);
        // Adam steps by a gradient's sign, and rounding can flip the sign of one that is nearly zero.
        assert_close(&vulkan, &cpu, 1e-3);
    }

    #[test]
    fn tapas_trains_and_answers_as_on_the_cpu() {
        let lab = Lab::new();
        assert_losses_match(&lab, "tapas", "--batch 4");
        let [cpu, vulkan] = ["cpu", "vulkan"].map(|device| {
            let arguments = ["verify", crate::REVENUE, "Sales rose.", "--json", "--device", device, "--model"];
            probabilities(&veritab(&[&arguments[..], &[&lab.path(device)]].concat()).succeeded())
        });
        assert_close(&vulkan, &cpu, 1e-3);
    }

    #[test]
    fn siamese_trains_as_on_the_cpu() {
        assert_losses_match(&Lab::new(), "siamese", "--batch 8 --group 4");
    }
}
