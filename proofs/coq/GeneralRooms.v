(* The steps rooms, room_bounds and trap: greedy play, calculated room by room. *)
Set Warnings "-deprecated".
From Coq Require Import Arith ZArith Reals List Lra Lia Bool.
From Ineko Require Import Rules Language Power Syntax Comparing Compound.
From Ineko Require Import GeneralRules GeneralStatements GeneralPlays GeneralGreedy GeneralTrap GeneralLanguage.
From Ineko Require Import GeneralQuantities GeneralCaps GeneralNumbers.
Import ListNotations.
Open Scope R_scope.

Definition half := Number 5 10 0.

(* The room that an atom is about, and the bound that it puts on it. *)
Definition about_room a :=
  match a with
  | Exists (Room n) => Some (n, None)
  | Compare u AtMost (Quantity (Room n)) => Some (n, Some (Lower, u))
  | Compare (Quantity (Room n)) AtMost u => Some (n, Some (Upper, u))
  | _ => None
  end.

Section Conditions.
Variables (K : calculator) (F : player) (is_level : bool).

Definition gain_num n := let P := whose_turn F n in with_factor K P (span_num K P (n - 2) n).
Definition cap_num n := let P := whose_turn F n in with_factor K P (span_num K P 0 n).

Definition next_room n Y :=
  if n =? 1 then gain_num n
  else if is_level then (cap_num n - cap_num (n - 1))%num
  else (gain_num n - raised Y (ratio_num K (whose_turn F n)))%num.

(* Shows a condition on the room of turn n. *)
Definition on_turn n := @surely K (is_level || (n <=? 24)).
Definition has_room n Y := on_turn n (count_num K 0) AtMost Y.

(* P wins on a turn from lo to n + more, if Y is the room of turn n. *)
Fixpoint runs_out P lo more n Y :=
  let may_end := (lo <=? n) &&& if same_player (whose_turn F n) P then false else true in
  match more with
  | O => may_end &&& on_turn n Y Less (count_num K 0)
  | S more => (may_end &&& surely false Y Less (count_num K 0)) |||
              (may_end ||| has_room n Y) &&& runs_out P lo more (S n) (next_room (S n) Y)
  end.

(* Play reaches the turn [last], and each room up to it passes the test. *)
Definition each_room last test := walk next_room (fun n Y => ((n =? last) ||| has_room n Y) &&& test n Y) last 0 (count_num K 0).

Definition within (bounds : list (positive * option (side * expr))) n Y :=
  let here := Z.of_nat n in
  every (fun '(m, bound) => negb (Zpos m =? here)%Z |||
    match bound with
    | Some (Lower, u) => on_turn n (of_expr K u) AtMost Y
    | Some (Upper, u) => on_turn n Y AtMost (of_expr K u)
    | None => true
    end) bounds.

Definition trapped (low : bool) N n Y :=
  negb (n =? N) ||| has_room n Y &&&
  let z := (raised Y (ratio_num K Bazza) / gain_num (N + 1))%num in
  if low then on_turn n z AtMost (of_expr K half) else on_turn n (of_expr K half) AtMost z &&& on_turn n z AtMost (of_expr K $1).
End Conditions.

Section Sound.
Variables (v : point) (K : calculator) (is_level : bool).
Context {H : reliable v K}.
Notation g := (game_in v).
Notation F := (first g).
Hypothesis levelled : is_level = true -> level g.

Lemma gain_stands n : stands (gain_num K F n) (gain g n).
Proof. rewrite gain_at; apply with_factor_stands, span_stands. Qed.

Lemma next_room_stands n Y : reaches g (S n) -> stands Y (room g n) -> stands (next_room K F is_level (S n) Y) (room g (S n)).
Proof.
  intros R A; unfold next_room; destruct (Nat.eqb_spec (S n) 1) as [[= ->] | _]; [| destruct is_level].
  - cbn [room]; rewrite power_0_l, Rminus_0_r; apply gain_stands.
  - rewrite level_room, !cap_at by auto using cap_at_0; replace (S n - 1)%nat with n by lia.
    apply (operation_stands Sub); apply with_factor_stands, span_stands.
  - rewrite room_S, (whose_pred g n); apply (operation_stands Sub); [apply gain_stands |].
    apply raised_stands; [easy | apply ratio_stands | apply R; lia].
Qed.

Lemma has_room_sound n Y y : has_room K is_level n Y = true -> stands Y y -> 0 <= y.
Proof. intros A; exact (surely_sound _ _ _ _ _ _ A (count_stands K 0)). Qed.

Lemma runs_out_sound P lo more : forall n Y, runs_out K F is_level P lo more n Y = true -> reaches g n -> stands Y (room g n) ->
  exists m, (lo <= m <= n + more)%nat /\ outlasts g P m.
Proof.
  assert (ends : forall more n, (lo <=? n) &&& (if same_player (whose_turn F n) P then false else true) = true ->
    reaches g n -> room g n < 0 -> exists m, (lo <= m <= n + more)%nat /\ outlasts g P m).
  { intros k n [?%Nat.leb_le W]%andb_prop ? ?; exists n; split; [lia | split; [| easy]].
    destruct same_player; [easy | now destruct (either (whose g n) P)]. }
  induction more as [| more IH]; intros n Y; cbn [runs_out]; intros A R S.
  - apply andb_prop in A as [E A]; apply ends; try easy; exact (surely_sound _ _ _ _ _ _ A S (count_stands K 0)).
  - apply orb_prop in A as [[E A]%andb_prop | [A B]%andb_prop].
    { apply ends; try easy; exact (surely_sound _ _ _ _ _ _ A S (count_stands K 0)). }
    destruct (Rlt_le_dec (room g n) 0) as [N | N].
    + apply orb_prop in A as [E | A]; [now apply ends | pose proof (has_room_sound _ _ _ A S); lra].
    + rewrite <- Nat.add_succ_comm; assert (reaches g (Datatypes.S n)) by now apply reaches_S.
      apply (IH _ _ B); auto using next_room_stands.
Qed.

Lemma each_room_sound last test : each_room K F is_level last test = true ->
  forall n, (1 <= n <= last)%nat -> reaches g n /\ exists Y, stands Y (room g n) /\ test n Y = true.
Proof.
  intros W n N; destruct (walk_sound _ _ (fun n Y => reaches g n /\ stands Y (room g n)) _ _ W) with (k := n)
    as (Y & [] & [_ ?]%andb_prop); eauto.
  - split; [easy | apply (count_stands K 0)].
  - intros k Y L [R S] A; enough (reaches g (Datatypes.S k)) by auto using next_room_stands.
    destruct A as [-> | [[?%Nat.eqb_eq | A]%orb_prop _]%andb_prop]; [apply reaches_1 | lia |].
    apply reaches_S; eauto using has_room_sound.
Qed.
End Sound.

(** * rooms *)

Definition by_rooms lo hi C goal :=
  with_rules C (fun F is_level =>
    let P := other (whose_turn F hi) in let last := Quantity GeneralGreedyEnd in
    (1 <=? hi) &&& concludes C [Is (GeneralGreedy (won_by P)); Exists GeneralGreedyEnd;
                                Compare (count lo) AtMost last; Compare last AtMost (count hi)] goal
    &&& by_calculating C (fun K => runs_out K F is_level P lo (hi - 1) 1 (next_room K F is_level 1 (count_num K 0)))).

Lemma by_rooms_sound lo hi v C goal : faithful v C -> by_rooms lo hi C goal = true -> hold v goal.
Proof.
  intros F (G%playable_positive & is_level & L & [[?%Nat.leb_le A]%andb_prop B]%andb_prop)%(with_rules_sound v _ _ F).
  apply (by_calculating_sound v _ _ F) in B as (K & [R] & B); apply (concludes_sound v _ _ _ F A).
  apply (runs_out_sound v K _ L) in B as (m & M & O);
    [| apply reaches_1 | apply next_room_stands; [easy | apply reaches_1 | apply (count_stands K 0)]].
  destruct (greedy_ends_on _ G _ _ O) as [D E]; autorewrite with say; cbn [says related].
  rewrite greedy_won, !count_value, greedy_wins_rooms by easy; cbn [value describe]; rewrite E.
  repeat split; eauto; apply le_INR; lia.
Qed.

(** * room_bounds *)

Definition by_room_bounds C goal :=
  let atoms := with_conditions goal in
  let bounds := flat_map (fun a => match about_room a with Some b => [b] | None => [] end) atoms in
  let last := fold_right (fun b => Pos.max (fst b)) 1%positive bounds in
  all_found C (filter (fun a => if about_room a then false else true) atoms) &&&
  with_rules C (fun F is_level =>
    by_calculating C (fun K => each_room K F is_level (Pos.to_nat last) (within K is_level bounds))).

Lemma about_room_spec a n bound : about_room a = Some (n, bound) ->
  a = match bound with
      | Some (Lower, u) => Compare u AtMost (Quantity (Room n))
      | Some (Upper, u) => Compare (Quantity (Room n)) AtMost u
      | None => Exists (Room n)
      end.
Proof.
  unfold about_room; repeat match goal with |- match ?x with _ => _ end = _ -> _ => is_var x; destruct x; try discriminate end;
    now intros [= <- <-].
Qed.

Lemma by_room_bounds_sound v C goal : faithful v C -> by_room_bounds C goal = true -> hold v goal.
Proof.
  unfold by_room_bounds; set (bounds := flat_map _ _).
  intros F [rest%(all_found_sound v _ _ F) (G%playable_positive & is_level & L & B)%(with_rules_sound v _ _ F)]%andb_prop a A.
  destruct (about_room a) as [[n bound] |] eqn:E; [| apply rest, filter_In; now rewrite E].
  assert (I : In (n, bound) bounds) by (apply in_flat_map; exists a; rewrite E; simpl; auto); clearbody bounds.
  apply (by_calculating_sound v _ _ F) in B as (K & [R] & B).
  destruct (each_room_sound v K _ L _ _ B (Pos.to_nat n)) as ([D V]%(room_is _ G) & Y & S & T).
  { clear - I; induction bounds as [| b bounds IH]; [easy |]; destruct I as [-> | ?%IH]; cbn [fold_right fst]; lia. }
  apply (every_spec _ _ T) in I; rewrite positive_nat_Z, Z.eqb_refl in I; rewrite (about_room_spec _ _ _ E).
  destruct bound as [[[] u] |]; [cbn [says value describe]; rewrite V .. | exact D];
    apply (surely_sound _ _ _ _ _ _ I); auto using of_expr_stands.
Qed.

(** * trap *)

Definition trap_band (low : bool) N :=
  let kappa := (Var 2 * Var 4 / Binary Pow (Var 5) Ratio)%E in
  let w := Binary Pow (count (N + 3) / count (N - 1)) (Apply Abs (Var 4 - $1)) in
  [Compare $0 Less (Var 4); Compare $0 Less (Var 5); Compare ((Var 4 - $1) / Var 0) Equal ((Var 5 - $1) / Var 1)] ++
  if low then [Compare (Threshold * w) AtMost kappa; Compare (kappa * w) AtMost $1]
  else [Compare w AtMost kappa; Compare (kappa * w) AtMost Threshold].

Definition by_trap N C goal :=
  with_rules C (fun F is_level =>
    let low := comes_true C (Var 0) Less (Var 1) in
    (2 <=? N) &&& (if same_player (whose_turn F N) Alice then true else false) &&& all_true C (trap_band low N)
    &&& concludes C [Is (GeneralGreedy Draw)] goal
    &&& by_calculating C (fun K => each_room K F is_level N (trapped K F is_level low N))).

Lemma by_trap_sound N v C goal : faithful v C -> by_trap N C goal = true -> hold v goal.
Proof.
  intros F ((Hp & Hq & _) & is_level & L & H)%(with_rules_sound v _ _ F); revert H; cbv zeta.
  generalize (comes_true C (Var 0) Less (Var 1)); intros low.
  intros [[[[N2%Nat.leb_le W]%andb_prop band%(all_true_sound v _ _ F)]%andb_prop A]%andb_prop B]%andb_prop.
  destruct same_player as [hers |]; [| easy]; apply (by_calculating_sound v _ _ F) in B as (K & [R] & B).
  destruct (each_room_sound v K _ L _ _ B N ltac:(lia)) as (reached & Y & S & T).
  unfold trapped in T; rewrite Nat.eqb_refl in T; apply andb_prop in T as [Y0 T]; apply (fun E => has_room_sound v K _ _ _ _ E S) in Y0.
  pose proof (operation_stands Div _ _ _ _ (raised_stands _ _ _ _ S (ratio_stands Bazza) Y0) (gain_stands v K (N + 1))) as Z.
  assert (Half : stands (of_expr K half) (1 / 2)).
  { replace (1 / 2) with (value v half) by (cbn [half value]; rewrite numeral_value; simpl; lra); apply of_expr_stands. }
  apply (concludes_sound v _ _ _ F A); intros a [<- | []] s s'; apply all_say_app in band as [line band].
  autorewrite with say in line; cbn [says related value operate numeral] in line.
  assert (balance : balanced (v 0%nat) (v 1%nat) (v 4%nat) (v 5%nat)) by easy.
  refine (theorem_8_holds _ _ _ _ _ _ N _ balance N2 hers _ (Rle_refl _) _ s s').
  - intros m M; apply (proj2 (reaches_S _ N) (conj reached Y0)); lia.
  - assert (E : INR (N + 3) / INR (N - 1) = (INR N + 3) / (INR N - 1)) by (rewrite plus_INR, minus_INR by lia; simpl; f_equal; lra).
    assert (0 <= INR (N + 3) / INR (N - 1)) by (apply Rlt_le, ratio_pos; apply lt_0_INR; lia); rewrite <- E.
    destruct low; [left | right; apply andb_prop in T as [T T']]; autorewrite with say in band;
      cbn [says related value operate apply numeral] in band; rewrite !count_value, !raise_nonneg in band by lra; repeat split; try apply band.
    + exact (surely_sound _ _ _ _ _ _ T Z Half).
    + exact (surely_sound _ _ _ _ _ _ T Half Z).
    + exact (surely_sound _ _ _ _ _ _ T' Z (of_expr_stands $1)).
Qed.
